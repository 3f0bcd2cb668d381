package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A revealed seed, and the published formula as plainly as it can be written. */
final class RevealedSeed {
  static final int ROLLS = 1_000_000_000;

  private static final int BYTES = 32;

  private final Mac mac;
  private final String commitment;

  RevealedSeed(String hex) {
    byte[] seed = HexFormat.of().parseHex(hex);
    if (seed.length != BYTES) {
      throw new IllegalArgumentException("a seed has " + BYTES + " bytes");
    }
    try {
      this.mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(seed, "HmacSHA256"));
      this.commitment = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(seed));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  String commitment() {
    return commitment;
  }

  long roll(String user, long number) {
    byte[] hash = mac.doFinal((user + "\n" + number).getBytes(UTF_8));
    return new BigInteger(1, hash, 0, 16).mod(BigInteger.valueOf(ROLLS)).longValue();
  }
}
