package dev.doorbuster.internal.view;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The users who have anything in a campaign, up to a version. It has no false negatives.
 *
 * <p>It keeps 32-bit fingerprints in small open-addressed tables: 5 to 7 bytes a user, with about
 * one false positive in 100,000 at ten million users. Readers take no lock. They read {@link
 * #covers} first, and that volatile read shows them every user added up to that version.
 */
final class UserFilter {
  private static final int SEGMENTS = 256;
  private static final int[] EMPTY = new int[1];
  private static final long DROPPED = -1;

  private final AtomicReferenceArray<int[]> segments = new AtomicReferenceArray<>(SEGMENTS);
  private final int[] sizes = new int[SEGMENTS];
  private final AtomicLong budgetBytes;
  private final long seed;
  private long bytes;
  private volatile long covered;

  /** The budget is shared by all of a node's filters. A secret seed stops chosen collisions. */
  UserFilter(AtomicLong budgetBytes, long seed) {
    this.budgetBytes = budgetBytes;
    this.seed = seed;
    for (int s = 0; s < SEGMENTS; s++) {
      segments.set(s, EMPTY);
    }
  }

  long covered() {
    return covered;
  }

  boolean covers(long version) {
    return covered >= version;
  }

  boolean dropped() {
    return covered == DROPPED;
  }

  boolean mayContain(String user) {
    long hash = hash(user);
    int[] table = segments.get(segment(hash));
    // A dropped filter has forgotten its users, and a reader may have looked at covers just before.
    return table[slot(table, fingerprint(hash))] != 0 || dropped();
  }

  /** Adds the users of the changes in a range, unless that would leave a gap before it. */
  synchronized void cover(long after, long upTo, Iterable<String> users) {
    if (covered < after || covered >= upTo) {
      return;
    }
    for (String user : users) {
      if (!add(hash(user))) {
        drop();
        return;
      }
    }
    covered = upTo;
  }

  /** Gives the memory back. From now on the filter covers nothing. */
  synchronized void drop() {
    covered = DROPPED;
    for (int s = 0; s < SEGMENTS; s++) {
      segments.set(s, EMPTY);
    }
    budgetBytes.addAndGet(bytes);
    bytes = 0;
  }

  private boolean add(long hash) {
    int s = segment(hash);
    int fingerprint = fingerprint(hash);
    int[] table = segments.get(s);
    if ((sizes[s] + 1) * 100L > table.length * 85L) {
      int length = table.length * 3 / 2 + 3;
      long more = (long) Integer.BYTES * (length - table.length);
      bytes += more;
      if (budgetBytes.addAndGet(-more) < 0) {
        return false;
      }
      int[] grown = new int[length];
      for (int old : table) {
        if (old != 0) {
          grown[slot(grown, old)] = old;
        }
      }
      segments.set(s, grown);
      table = grown;
    }
    int slot = slot(table, fingerprint);
    if (table[slot] == 0) {
      table[slot] = fingerprint;
      sizes[s]++;
    }
    return true;
  }

  /** Returns where a fingerprint is, or the empty slot where it would go. */
  private static int slot(int[] table, int fingerprint) {
    int slot = (int) ((Integer.toUnsignedLong(fingerprint) * table.length) >>> 32);
    for (int found = table[slot]; found != 0 && found != fingerprint; found = table[slot]) {
      slot = slot + 1 == table.length ? 0 : slot + 1;
    }
    return slot;
  }

  private static int segment(long hash) {
    return (int) (hash >>> 56);
  }

  private static int fingerprint(long hash) {
    return (int) hash == 0 ? 1 : (int) hash;
  }

  private long hash(String user) {
    long hash = seed;
    for (int i = 0; i < user.length(); i++) {
      hash = Long.rotateLeft((hash ^ user.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
    }
    hash = (hash ^ (hash >>> 32)) * 0xD6E8FEB86659FD93L;
    return hash ^ (hash >>> 32);
  }
}
