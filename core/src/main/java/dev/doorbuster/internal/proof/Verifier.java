package dev.doorbuster.internal.proof;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a proof from its heading to its end, and stops at the first line that is wrong. */
public final class Verifier {
  /** About 15 MiB of heap. */
  public static final int HEAP_RECORDS_MAX = 65_536;

  private record Verdict(
      long wrongLine,
      String summary,
      @Nullable String campaign,
      @Nullable String commitment,
      long draws,
      long wins)
      implements Proof {}

  private final Lines lines;
  private @Nullable String campaign;
  private @Nullable String commitment;
  private @Nullable Replay replay;

  private Verifier(InputStream in) {
    this.lines = new Lines(in);
  }

  public static Proof verify(InputStream in, int heapRecordsMax) throws IOException {
    Verifier verifier = new Verifier(in);
    try (DiskHashTable records = new DiskHashTable(heapRecordsMax)) {
      return verifier.verdict(0, verifier.run(records));
    } catch (Wrong e) {
      long line = verifier.lines.number();
      return verifier.verdict(line, "line " + line + " is wrong: " + e.getMessage());
    }
  }

  private String run(DiskHashTable records) throws IOException {
    RevealedSeed seed = heading(next());
    Replay replay = new Replay(seed, records, next());
    this.replay = replay;
    while (!replay.ended()) {
      replay.apply(next());
      records.trim();
    }
    if (lines.next() != null) {
      throw new Wrong("it comes after the campaign's end");
    }
    return ("the proof of %s holds: %s draws, %s of them won. Check that the commitment published"
            + " before the first draw was %s")
        .formatted(LineFields.show(campaign), replay.draws(), replay.wins(), commitment);
  }

  private RevealedSeed heading(LineFields line) {
    String format = line.text("format");
    if (!format.equals(ProofWriter.FORMAT)) {
      throw new Wrong("format is " + LineFields.show(format) + ", so this is not a draw's proof");
    }
    long version = line.count("version");
    if (version != ProofWriter.VERSION) {
      throw new Wrong("version is " + version + ", and this release reads " + ProofWriter.VERSION);
    }
    RevealedSeed seed = line.parsed("seed", "32 bytes in hex", RevealedSeed::new);
    if (!line.text("commitment").equals(seed.commitment())) {
      throw new Wrong("the seed is not the one committed to: its SHA-256 is " + seed.commitment());
    }
    campaign = line.text("campaign");
    commitment = seed.commitment();
    return seed;
  }

  private LineFields next() throws IOException {
    LineFields line = lines.next();
    if (line == null) {
      throw new Wrong("it is missing: the file stops before the campaign's end");
    }
    return line;
  }

  private Proof verdict(long wrongLine, String summary) {
    return new Verdict(
        wrongLine,
        summary,
        campaign,
        commitment,
        replay == null ? 0 : replay.draws(),
        replay == null ? 0 : replay.wins());
  }
}
