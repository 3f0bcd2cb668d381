package dev.doorbuster.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.model.Seed;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A secret is hashed twice: once to its <em>witness</em>, which signatures carry, and again to the
 * hash that the ledger stores. So a signature does not reveal the secret, and the ledger does not
 * reveal the witness. A secret is 256 random bits, so a slow hash would add nothing.
 */
final class KeySecrets {
  /** Lets people and scanners recognise a secret that has leaked. */
  static final String PREFIX = "dbk_";

  static final int HEX_CHARS = 64;

  private static final SecureRandom RANDOM = new SecureRandom();

  private KeySecrets() {}

  static String random() {
    byte[] bytes = new byte[HEX_CHARS / 2];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  static String hash(String text) {
    return Seed.sha256(text.getBytes(UTF_8));
  }

  static String signature(String witness, String signingKey, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(signingKey.getBytes(UTF_8), "HmacSHA256"));
      return witness + HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has HmacSHA256", e);
    }
  }
}
