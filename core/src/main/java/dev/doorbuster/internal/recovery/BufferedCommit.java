package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.codes.Codes;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Packer;
import dev.doorbuster.internal.sql.Unpacker;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.WriteSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write set whose commit was sent, with the rows that it made or changed. */
public final class BufferedCommit {
  private static final int FORMAT = 2;
  private static final int OBJECT_BYTES = 240;

  /** What is known of the commit. */
  enum Fate {
    SENT,
    COMMITTED,
    IN_DOUBT
  }

  final SeenCommits commits;
  final CommitPosition from;
  final CommitPosition to;
  final long sentNanos;
  volatile Fate fate = Fate.SENT;

  private @Nullable Writes writes;
  private @Nullable Diff diff;
  private byte @Nullable [] packed;

  BufferedCommit(SeenCommits commits, WriteSet set, Diff diff, long sentNanos) {
    this.commits = commits;
    this.from = set.from();
    this.to = set.to();
    this.sentNanos = sentNanos;
    this.writes = set.writes();
    this.diff = diff;
  }

  /** Tells whether callers may have been told of changes in it. */
  boolean acknowledged() {
    return fate == Fate.COMMITTED && to.version() != from.version();
  }

  int bytes() {
    return OBJECT_BYTES + packed().length;
  }

  /** One array costs the collector next to nothing, where rows of objects would cost it much. */
  synchronized byte[] packed() {
    if (packed == null) {
      List<LedgerRow> rows = rows(requireNonNull(diff));
      Packer out = new Packer(1024 + 160 * rows.size());
      out.number(FORMAT);
      out.number(rows.size());
      Map<Long, List<String>> codes = new HashMap<>();
      diff.forEach(
          Codes.OfClaim.class, (claim, given) -> codes.put(claim.claimSeq(), Codes.texts(given)));
      rows.forEach(row -> KeptRows.pack(row, codes.getOrDefault(row.seq(), List.of()), out));
      out.writes(requireNonNull(writes));
      packed = out.bytes();
      writes = null;
      diff = null;
    }
    return packed;
  }

  private static List<LedgerRow> rows(Diff diff) {
    return Stream.concat(diff.updates().stream().map(Diff.Update::to), diff.made().stream())
        .filter(row -> row instanceof ClaimRow || row instanceof EntryRow)
        .toList();
  }

  /** A packed set, read back. */
  record Contents(List<KeptRow> rows, Writes writes) {
    /** A ledger can still hold sets that an earlier release could only log. */
    static boolean readable(byte[] packed) {
      return new Unpacker(packed).number() == FORMAT;
    }

    static Contents of(byte[] packed, Dialect dialect) {
      Unpacker in = new Unpacker(packed);
      if (in.number() != FORMAT) {
        throw new IllegalStateException("a write set comes from another release of Doorbuster");
      }
      List<KeptRow> rows = new ArrayList<>();
      for (long left = in.number(); left > 0; left--) {
        rows.add(KeptRows.unpack(in));
      }
      return new Contents(rows, in.writes(dialect));
    }
  }
}
