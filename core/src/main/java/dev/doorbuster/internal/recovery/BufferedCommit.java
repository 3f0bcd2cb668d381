package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Packer;
import dev.doorbuster.internal.sql.Unpacker;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.WriteSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write set whose commit was sent, with the claims that it made or changed. */
public final class BufferedCommit {
  private static final int FORMAT = 1;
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
      List<ClaimRecord> claims = claims(requireNonNull(diff));
      Packer out = new Packer(1024 + 160 * claims.size());
      out.number(FORMAT);
      out.number(claims.size());
      claims.forEach(claim -> LostClaim.pack(claim, out));
      out.writes(requireNonNull(writes));
      packed = out.bytes();
      writes = null;
      diff = null;
    }
    return packed;
  }

  private static List<ClaimRecord> claims(Diff diff) {
    return Stream.concat(diff.updates().stream().map(Diff.Update::to), diff.made().stream())
        .filter(ClaimRow.class::isInstance)
        .map(row -> ((ClaimRow) row).claim())
        .toList();
  }

  /** A packed set, read back. */
  record Contents(List<LostClaim> claims, Writes writes) {
    static Contents of(byte[] packed, Dialect dialect) {
      Unpacker in = new Unpacker(packed);
      if (in.number() != FORMAT) {
        throw new IllegalStateException("a write set comes from a newer Doorbuster");
      }
      List<LostClaim> claims = new ArrayList<>();
      for (long left = in.number(); left > 0; left--) {
        claims.add(LostClaim.unpack(in));
      }
      return new Contents(claims, in.writes(dialect));
    }
  }
}
