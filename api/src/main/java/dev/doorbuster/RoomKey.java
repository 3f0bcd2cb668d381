package dev.doorbuster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The secret under which a waiting room's passes and join tokens are signed, as JWTs with HS256.
 */
public final class RoomKey {
  private static final int BYTES = 32;
  private static final int TOKEN_CHARS_MAX = 2048;
  private static final String HMAC = "HmacSHA256";
  private static final String HEADER =
      encode("{\"alg\":\"HS256\",\"typ\":\"JWT\"}".getBytes(UTF_8));

  /** The ledger writes every pass so, which spares an edge a JSON parser. */
  private static final Pattern PASS =
      Pattern.compile("\\{\"aud\":\"([^\"]+)\",\"jti\":\"([^\"]+)\",\"exp\":(\\d{1,12})}");

  private final byte[] bytes;

  /** What a pass says. Its id is the claim {@code jti}. */
  public record Pass(String campaign, String id, Instant expiresAt) {}

  private RoomKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Reads a key from base64url. */
  public static RoomKey of(String text) {
    byte[] bytes = decode(text);
    if (bytes.length != BYTES) {
      throw DoorbusterException.invalid(
          "key", "is not a room's key, which is 43 characters of base64url");
    }
    return new RoomKey(bytes);
  }

  /** Returns the key in base64url. */
  public String reveal() {
    return encode(bytes);
  }

  /** Returns what a pass says, if this key signed it for the campaign and it has not run out. */
  public Optional<Pass> check(String campaign, @Nullable String pass, Instant now) {
    Matcher claims = PASS.matcher(claims(pass).orElse(""));
    return claims.matches() && claims.group(1).equals(campaign)
        ? Optional.of(
                new Pass(
                    campaign,
                    claims.group(2),
                    Instant.ofEpochSecond(Long.parseLong(claims.group(3)))))
            .filter(read -> now.isBefore(read.expiresAt))
        : Optional.empty();
  }

  /** Writes a pass. An edge would accept any such, and the ledger only those that it gave out. */
  public String sign(Pass pass) {
    return sign(
        "{\"aud\":"
            + json(pass.campaign)
            + ",\"jti\":"
            + json(pass.id)
            + ",\"exp\":"
            + pass.expiresAt.getEpochSecond()
            + "}");
  }

  /** Returns a token with which one user can join a campaign's room until then. */
  public String joinToken(String campaign, String user, Instant expiresAt) {
    return sign(
        "{\"aud\":"
            + json(Inputs.id("campaign", campaign) + "/join")
            + ",\"sub\":"
            + json(Inputs.text("user", user))
            + ",\"exp\":"
            + expiresAt.getEpochSecond()
            + "}");
  }

  /**
   * Returns the JSON in a JWT, if this key signed it. Whatever its header says, only HS256 counts.
   */
  public Optional<String> claims(@Nullable String token) {
    String[] parts =
        token == null || token.length() > TOKEN_CHARS_MAX ? new String[0] : token.split("\\.", 4);
    return parts.length == 3
            && MessageDigest.isEqual(
                signature(parts[0] + "." + parts[1]).getBytes(UTF_8), parts[2].getBytes(UTF_8))
        ? Optional.of(new String(decode(parts[1]), UTF_8))
        : Optional.empty();
  }

  private String sign(String claims) {
    String signed = HEADER + "." + encode(claims.getBytes(UTF_8));
    return signed + "." + signature(signed);
  }

  private String signature(String signed) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(bytes, HMAC));
      return encode(mac.doFinal(signed.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has " + HMAC, e);
    }
  }

  private static String json(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static byte[] decode(String text) {
    try {
      return Base64.getUrlDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      return new byte[0];
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RoomKey key && MessageDigest.isEqual(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
