package dev.doorbuster.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A campaign's secret. It has a type of its own so that no {@code toString} can spill it. */
public final class Seed {
  public static final int ROLLS = 1_000_000_000;
  private static final int BYTES = 32;
  private static final String HMAC = "HmacSHA256";
  private static final long TWO_TO_64_MOD_ROLLS = 709_551_616L;

  private static final ThreadLocal<Map.Entry<Seed, Hasher>> LAST_HASHER = new ThreadLocal<>();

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

  /** Returns a hasher that this thread keeps, for a key that a whole crowd is checked against. */
  public Hasher threadsHasher() {
    Map.Entry<Seed, Hasher> last = LAST_HASHER.get();
    if (last == null || !last.getKey().equals(this)) {
      last = Map.entry(this, hasher());
      LAST_HASHER.set(last);
    }
    return last.getValue();
  }

  public Hasher hasher() {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(bytes, HMAC));
      return new Hasher(mac);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has " + HMAC, e);
    }
  }

  public static String sha256(byte[] data) {
    return HexFormat.of().formatHex(sha256().digest(data));
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Seed seed && Arrays.equals(bytes, seed.bytes);
  }

  @Override
  public int hashCode() {
    return 0;
  }

  /** All that follows from a seed. It is for one thread. */
  public static final class Hasher {
    private final Mac mac;

    private Hasher(Mac mac) {
      this.mac = mac;
    }

    private byte[] hash(String text) {
      return mac.doFinal(text.getBytes(UTF_8));
    }

    /** Returns the hash of a text, which differs for each purpose. */
    public byte[] of(String purpose, String text) {
      return hash(purpose + "\n" + text);
    }

    /** Returns the roll of a user's numbered draw. */
    public int roll(String user, long number) {
      ByteBuffer hash = ByteBuffer.wrap(hash(user + "\n" + number));
      long high = Long.remainderUnsigned(hash.getLong(), ROLLS);
      long low = Long.remainderUnsigned(hash.getLong(), ROLLS);
      return (int) ((high * TWO_TO_64_MOD_ROLLS + low) % ROLLS);
    }

    /** Returns how far into a period of a secret release its units come. */
    public long moment(String item, long period, long lengthMillis) {
      return new BigInteger(1, hash("release\n" + item + "\n" + period), 0, 16)
          .mod(BigInteger.valueOf(lengthMillis))
          .longValue();
    }

    /** Returns an entry's lowest ticket. */
    public byte[] ticket(String randomness, String item, String user, int weight) {
      String prefix = randomness + "\n" + item + "\n" + user + "\n";
      byte[] least = hash(prefix + 1);
      for (int i = 2; i <= weight; i++) {
        byte[] other = hash(prefix + i);
        least = Arrays.compareUnsigned(other, least) < 0 ? other : least;
      }
      return least;
    }

    /** Returns what stands for an identity in the ledger. */
    public String identity(String name, String value) {
      return HexFormat.of().formatHex(hash(name + "\n" + value), 0, 16);
    }
  }
}
