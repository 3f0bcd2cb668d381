package dev.doorbuster.internal.rules.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.model.Seed;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A visitor's place. The visitor keeps it, signed, and nothing else does.
 *
 * @param id random, or a keyed hash of the user whom a join token named
 * @param lot a keyed hash of the id, which is never shown
 */
public record Ticket(String id, long joinedAt, long lot, String text) {
  /** The ranks of those who came early are below this, and all others far above. */
  public static final long EARLY_RANKS = 1L << 40;

  /** Those who join in one millisecond are spread over this many ranks. */
  private static final int RANKS_PER_MILLI = 1024;

  private static final String ANONYMOUS = "a";
  private static final String OF_USER = "u";
  private static final int ID_CHARS = 23;
  private static final int TEXT_CHARS_MAX = 64;

  /** The number need not be secret: the id is a keyed hash of it. */
  public static Ticket anonymous(Seed.Hasher key, long random, long now) {
    return of(key, ANONYMOUS + encode(key.of("visitor", random + "." + now)), now);
  }

  public static Ticket ofUser(Seed.Hasher key, String user, long now) {
    return of(key, idOf(key, user), now);
  }

  /** Returns null unless this key signed it. */
  public static @Nullable Ticket read(Seed.Hasher key, String text) {
    int end = text.lastIndexOf('.');
    if (end <= ID_CHARS
        || text.length() > TEXT_CHARS_MAX
        || !MessageDigest.isEqual(
            signature(key, text.substring(0, end)).getBytes(UTF_8),
            text.substring(end + 1).getBytes(UTF_8))) {
      return null;
    }
    String id = text.substring(0, ID_CHARS);
    return new Ticket(id, Long.parseLong(text, ID_CHARS + 1, end, 10), lot(key, id), text);
  }

  /** Returns its place in the order: the lower, the sooner. */
  public long rank(long cutoff) {
    return joinedAt < cutoff ? lot : firstRankAt(joinedAt) + lot % RANKS_PER_MILLI;
  }

  static long firstRankAt(long millis) {
    return millis * RANKS_PER_MILLI;
  }

  /** Tells whether a ticket's id is anybody's, or else this user's. */
  public static boolean serves(Seed.Hasher key, String id, String user) {
    return id.startsWith(ANONYMOUS) || id.equals(idOf(key, user));
  }

  private static String idOf(Seed.Hasher key, String user) {
    return OF_USER + encode(key.of("user", user));
  }

  private static Ticket of(Seed.Hasher key, String id, long now) {
    String signed = id + "." + now;
    return new Ticket(id, now, lot(key, id), signed + "." + signature(key, signed));
  }

  private static long lot(Seed.Hasher key, String id) {
    return ByteBuffer.wrap(key.of("lot", id)).getLong() & (EARLY_RANKS - 1);
  }

  private static String signature(Seed.Hasher key, String signed) {
    return encode(key.of("ticket", signed));
  }

  private static String encode(byte[] hash) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(hash, 16));
  }
}
