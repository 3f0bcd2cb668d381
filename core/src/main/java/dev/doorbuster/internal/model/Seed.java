package dev.doorbuster.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A draw's secret. It has a type of its own so that no {@code toString} can spill it. */
public final class Seed {
  public static final int ROLLS = 1_000_000_000;

  private static final int BYTES = 32;
  private static final String HMAC = "HmacSHA256";
  private static final long TWO_TO_64_MOD_ROLLS = 709_551_616L;

  private final byte[] bytes;

  private Seed(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Seed random() {
    byte[] bytes = new byte[BYTES];
    new SecureRandom().nextBytes(bytes);
    return new Seed(bytes);
  }

  public static Seed ofHex(String hex) {
    return new Seed(HexFormat.of().parseHex(hex));
  }

  public String reveal() {
    return HexFormat.of().formatHex(bytes);
  }

  public String commitment() {
    return sha256(bytes);
  }

  /** Returns a roller, which is for one thread. */
  public Roller roller() {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(bytes, HMAC));
      return (user, number) -> {
        ByteBuffer hash = ByteBuffer.wrap(mac.doFinal((user + "\n" + number).getBytes(UTF_8)));
        long high = Long.remainderUnsigned(hash.getLong(), ROLLS);
        long low = Long.remainderUnsigned(hash.getLong(), ROLLS);
        return (int) ((high * TWO_TO_64_MOD_ROLLS + low) % ROLLS);
      };
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has " + HMAC, e);
    }
  }

  public static String sha256(byte[] data) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Works out the roll of a user's numbered draw. */
  public interface Roller {
    int roll(String user, long number);
  }
}
