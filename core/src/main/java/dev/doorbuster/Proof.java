package dev.doorbuster;

import dev.doorbuster.internal.proof.Verifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What replaying the proof of a wheel or a raffle showed. {@link Lottery#writeProof} writes such a
 * file.
 */
public interface Proof {
  /** The media type of the file. */
  String CONTENT_TYPE = "application/x-ndjson";

  /**
   * Replays a proof, with no ledger and in bounded memory: what it must remember of a large one
   * goes to a temporary file. A wrong or damaged proof is a result, and is not thrown.
   *
   * @throws IOException if the file cannot be read, or the temporary one cannot be written
   */
  static Proof verify(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Verifier.verify(in, Verifier.HEAP_RECORDS_MAX);
    }
  }

  /**
   * Tells whether every line follows from the seed and the lines before it, up to the end. A valid
   * proof can still have {@link #lostEvents}.
   */
  default boolean valid() {
    return wrongLine() == 0;
  }

  /** Returns the number of the first line that is wrong or missing, from 1; 0 if there is none. */
  long wrongLine();

  /** Returns one line for people: what was checked, or which line is wrong and why. */
  String summary();

  /** Returns the campaign's id, or null if the first line is wrong. */
  @Nullable String campaign();

  /**
   * Returns the SHA-256 of the seed, or null if the first line is wrong. The proof is worth
   * something only if this is the commitment that was published before the first draw.
   */
  @Nullable String commitment();

  /** Returns how many draws were found right. */
  long draws();

  /** Returns how many of those won a prize or the fallback. */
  long wins();

  /** Returns how many entries took part in a raffle; 0 for a wheel. */
  long entries();

  /** Returns the hash of a raffle's entries, to compare with the one published at its close. */
  @Nullable String entriesHash();

  /** Returns where a raffle said that its public value would come from, if it did. */
  @Nullable String source();

  /**
   * Returns the public value that a raffle was drawn with, which may be empty; null for a wheel.
   */
  @Nullable String randomness();

  /** Returns how many events the database lost in a failover. The proof has a gap if any. */
  long lostEvents();
}
