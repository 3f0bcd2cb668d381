package dev.doorbuster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import dev.doorbuster.internal.proof.Verifier;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes and verifies proofs in memory. */
public final class Proofs {
  /** What writes one, such as {@code lottery::writeProof}. */
  public interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private Proofs() {}

  /** Returns the lines of a proof, and fails the test unless it holds. */
  public static List<String> holding(Writer writer) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      writer.writeTo(out);
      Proof proof =
          Verifier.verify(new ByteArrayInputStream(out.toByteArray()), Verifier.HEAP_RECORDS_MAX);
      assertThat(proof.valid()).as(proof.summary()).isTrue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8).lines().toList();
  }

  public static int version(List<String> lines) {
    return Integer.parseInt(lines.get(0).replaceFirst(".*\"version\":(\\d+),.*", "$1"));
  }
}
