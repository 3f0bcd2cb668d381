package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the examples in the manual's pages on draws and raffles. */
class DrawsPageTest {
  private static final Path PAGE = Path.of(System.getProperty("doorbuster.root"), "docs/draws.md");

  private static String block(String language) throws IOException {
    return block(PAGE, language);
  }

  private static String block(Path page, String language) throws IOException {
    return Files.readString(page).split("```" + language + "\n", -1)[1].split("```", -1)[0];
  }

  /** Returns what a page's recipe prints, which must be what the page says. */
  private static String runRecipe(Path page) throws Exception {
    Process bash =
        new ProcessBuilder("bash", "-c", block(page, "bash")).redirectErrorStream(true).start();
    String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);
    assertThat(bash.waitFor()).isZero();
    assertThat(printed).isEqualTo(block(page, "text"));
    return printed;
  }

  @Test
  void opensslGivesATicketOfTheSampleRaffle() throws Exception {
    Path page = PAGE.resolveSibling("raffles.md");
    String ticket = runRecipe(page).strip();

    List<String> lines = block(page, "jsonl").lines().toList();
    assertThat(Script.verify(lines).summary()).contains("holds: 2 entries");
    assertThat(lines).anyMatch(line -> line.contains(ticket) && line.contains("\"user\":\"8888\""));
  }

  @Test
  void opensslGivesTheCommitmentAndTheRollOfTheSampleProof() throws Exception {
    List<String> values = runRecipe(PAGE).lines().toList();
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
