package dev.doorbuster.internal.proof;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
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
      long wins,
      long entries,
      @Nullable String entriesHash,
      @Nullable String source,
      @Nullable String randomness,
      long lostEvents)
      implements Proof {}

  private final Lines lines;
  private @Nullable String campaign;
  private @Nullable String commitment;
  private @Nullable VersionOne versionOne;
  private @Nullable WheelReplay wheel;
  private @Nullable RaffleReplay raffle;
  private long seq;
  private long lostEvents;
  private long firstLostLine;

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
    LineFields created = nextEvent();
    created.expectText("type", "campaign.created");
    created.time("at");
    checkVersion(created);
    return created.object("settings").has("raffle")
        ? run(new RaffleReplay(seed, records, created), records)
        : run(new WheelReplay(seed, records, created), records);
  }

  private String run(WheelReplay replay, DiskHashTable records) throws IOException {
    wheel = replay;
    events(replay, records);
    checkNoMore("the campaign's end");
    return "%s %s draws, %s of them won. Check that the commitment published before the first draw was %s.%s"
        .formatted(
            opening(),
            replay.draws(),
            replay.wins(),
            commitment,
            unchecked("its settings, its prizes' odds and stock, and who drew when"));
  }

  private String run(RaffleReplay replay, DiskHashTable records) throws IOException {
    raffle = replay;
    events(replay, records);
    for (long place = 0; place < replay.entries(); place++) {
      replay.place(next());
      records.trim();
    }
    checkNoMore("the last place");
    // Neither can hold a control character, and a reader must see both whole.
    String drawn =
        replay.source() == null
            ? "with no source and no randomness. Check"
            : "with randomness \"%s\" from the source \"%s\". Check that the source gave that value,"
                .formatted(replay.randomness(), replay.source());
    return "%s %s entries in order, drawn %s that the commitment published before the close was %s, and that the entriesHash published at the close was %s.%s"
        .formatted(
            opening(),
            replay.entries(),
            drawn,
            commitment,
            replay.entriesHash(),
            unchecked(
                "its settings, its items' stock, the entries' ids and times, and who was served"));
  }

  /** A file that is changed in these, and still fits together, holds just as well. */
  private static String unchecked(String what) {
    return " Unchecked, since no published hash covers them: the campaign's id, " + what + ".";
  }

  private String opening() {
    String proof = "the proof of " + LineFields.show(campaign);
    return lostEvents == 0
        ? proof + " holds:"
        : "%s has a gap: the database lost commits, first at line %s, and whatever was answered in them is not here. The rest holds:"
            .formatted(proof, firstLostLine);
  }

  private void events(Replay replay, DiskHashTable records) throws IOException {
    while (!replay.ended()) {
      LineFields line = nextEvent();
      String type = line.text("type");
      Instant at = line.time("at");
      replay.apply(line, type, at);
      checkVersion(line);
      if (type.equals("lost") && lostEvents++ == 0) {
        firstLostLine = lines.number();
      }
      records.trim();
    }
  }

  private RevealedSeed heading(LineFields line) {
    String format = line.text("format");
    if (!format.equals(ProofWriter.FORMAT)) {
      throw new Wrong("format is " + LineFields.show(format) + ", so this is not a draw's proof");
    }
    long version = line.count("version");
    if (version != 1 && version != 2) {
      throw new Wrong("version is " + version + ", and this release reads 1 and 2");
    }
    RevealedSeed seed = line.parsed("seed", "32 bytes in hex", RevealedSeed::new);
    if (!line.text("commitment").equals(seed.commitment())) {
      throw new Wrong("the seed is not the one committed to: its SHA-256 is " + seed.commitment());
    }
    campaign = line.text("campaign");
    commitment = seed.commitment();
    versionOne = version == 1 ? new VersionOne() : null;
    return seed;
  }

  /** An older verifier would pass over what it does not know, and so judge another history. */
  private void checkVersion(LineFields line) {
    String lack = versionOne == null ? null : versionOne.lacks(line.json());
    if (lack != null) {
      throw new Wrong(LineFields.show(lack) + " is not in version 1");
    }
  }

  private LineFields nextEvent() throws IOException {
    LineFields line = next();
    long found = line.count("seq");
    seq++;
    if (line.has("from") && line.text("type").equals("lost") && found > seq) {
      line.expectCount("from", seq);
      line.expectCount("to", found - 1);
      seq = found;
    }
    if (found != seq) {
      throw new Wrong(
          "seq is " + found + " where " + seq + " is due: a line was removed, added or moved");
    }
    return line;
  }

  private LineFields next() throws IOException {
    LineFields line = lines.next();
    if (line == null) {
      throw new Wrong(
          "it is missing: the file stops before "
              + (raffle == null ? "the campaign's end" : "the last place"));
    }
    return line;
  }

  private void checkNoMore(String end) throws IOException {
    if (lines.next() != null) {
      throw new Wrong("it comes after " + end);
    }
  }

  private Proof verdict(long wrongLine, String summary) {
    return new Verdict(
        wrongLine,
        summary,
        campaign,
        commitment,
        wheel == null ? 0 : wheel.draws(),
        wheel == null ? 0 : wheel.wins(),
        raffle == null ? 0 : raffle.entries(),
        raffle == null ? null : raffle.entriesHash(),
        raffle == null ? null : raffle.source(),
        raffle == null ? null : raffle.randomness(),
        lostEvents);
  }
}
