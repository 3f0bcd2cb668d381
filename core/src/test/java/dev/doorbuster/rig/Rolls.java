package dev.doorbuster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The roll's formula, written apart from the engine's. */
public final class Rolls {
  private Rolls() {}

  public static int byTheManual(byte[] seed, String user, long number) {
    return (int) below(1_000_000_000, seed, user + "\n" + number);
  }

  public static long below(long bound, byte[] seed, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(seed, "HmacSHA256"));
      byte[] hash = mac.doFinal(text.getBytes(UTF_8));
      return new BigInteger(1, Arrays.copyOf(hash, 16))
          .mod(BigInteger.valueOf(bound))
          .longValueExact();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
