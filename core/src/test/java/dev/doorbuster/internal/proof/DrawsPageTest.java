package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the examples in the manual's page on draws. */
class DrawsPageTest {
  private static final Path PAGE = Path.of(System.getProperty("doorbuster.root"), "docs/draws.md");

  private static String block(String language) throws IOException {
    return Files.readString(PAGE).split("```" + language + "\n", -1)[1].split("```", -1)[0];
  }

  @Test
  void opensslGivesTheCommitmentAndTheRollOfTheSampleProof() throws Exception {
    Process bash =
        new ProcessBuilder("bash", "-c", block("bash")).redirectErrorStream(true).start();
    String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);
    assertThat(bash.waitFor()).isZero();
    assertThat(printed).isEqualTo(block("text"));

    List<String> values = printed.lines().toList();
    Proof proof = Script.verify(block("jsonl").lines().toList());
    assertThat(proof.valid()).as(proof.summary()).isTrue();
    assertThat(proof.commitment()).isEqualTo(values.get(0));
    assertThat(block("jsonl")).contains("\"roll\":" + values.get(2) + ",");
  }

  @Test
  void theSampleMessageIsTheRealOne() throws IOException {
    String forged = block("jsonl").replace("\"prize\":\"coupon\"", "\"prize\":\"phone\"");
    assertThat(Files.readString(PAGE)).contains(Script.verify(forged.lines().toList()).summary());
  }
}
