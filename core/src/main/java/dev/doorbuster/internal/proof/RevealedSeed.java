package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.LongStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A revealed seed, and the published formulas as plainly as they can be written. */
final class RevealedSeed {
  static final int ROLLS = 1_000_000_000;

  private static final int BYTES = 32;

  private final Mac mac;
  private final MessageDigest sha256;
  private final String commitment;

  RevealedSeed(String hex) {
    byte[] seed = HexFormat.of().parseHex(hex);
    if (seed.length != BYTES) {
      throw new IllegalArgumentException("a seed has " + BYTES + " bytes");
    }
    try {
      this.mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(seed, "HmacSHA256"));
      this.sha256 = MessageDigest.getInstance("SHA-256");
      this.commitment = HexFormat.of().formatHex(sha256.digest(seed));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  String commitment() {
    return commitment;
  }

  long roll(String user, long number) {
    return below(ROLLS, user + "\n" + number);
  }

  /** Returns how many milliseconds into a period of a secret release its units come. */
  long delay(String item, long period, long lengthMillis) {
    return below(lengthMillis, "release\n" + item + "\n" + period);
  }

  /** Returns an entry's lowest ticket. Hex of one length sorts as the numbers do. */
  String ticket(String randomness, String item, String user, long weight) {
    return LongStream.rangeClosed(1, weight)
        .mapToObj(
            i -> HexFormat.of().formatHex(hmac(randomness + "\n" + item + "\n" + user + "\n" + i)))
        .min(String::compareTo)
        .orElseThrow();
  }

  String sha256(String text) {
    return HexFormat.of().formatHex(sha256.digest(text.getBytes(UTF_8)));
  }

  private long below(long bound, String text) {
    return new BigInteger(1, hmac(text), 0, 16).mod(BigInteger.valueOf(bound)).longValue();
  }

  private byte[] hmac(String text) {
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
