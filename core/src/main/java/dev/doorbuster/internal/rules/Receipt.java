package dev.doorbuster.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Seed;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done under an idempotency key, by a request that leaves no row of its own.
 *
 * @param request a hash of what was asked for
 * @param seq the number of its first event, if it had any
 * @param units how many it moved
 * @param shortfalls how many of each line it could not move; empty if it moved them all
 */
public record Receipt(String request, long seq, long units, List<Long> shortfalls) {
  public Receipt(String request, long seq, long units) {
    this(request, seq, units, List.of());
  }

  /**
   * A key among those of a basket, of the campaign's codes if the subject is 0, or of adjustments.
   */
  public record Key(long subject, String key) implements Lookup<Receipt> {
    public static final long ADJUSTMENTS = -1;
  }

  /** Returns the hash of a request's parts. It reads them once, and keeps none. */
  public static String hash(String kind, Iterable<String> parts) {
    MessageDigest digest = Seed.sha256();
    digest.update(kind.getBytes(UTF_8));
    for (String part : parts) {
      digest.update((byte) 0);
      digest.update(part.getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Returns the receipt of an earlier, equal request, or null. Throws if the key was another's. */
  public static @Nullable Receipt earlier(Draft draft, Key key, String request) {
    Receipt earlier = draft.get(key);
    if (earlier != null && !earlier.request.equals(request)) {
      throw Errors.keyReused();
    }
    return earlier;
  }
}
