package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Sessions that live in a signed cookie, so that any node with the same tokens honours them. Each
 * role's cookies are signed with that role's token: changing it signs those people out, and a
 * viewer's cookie says nothing about the admin token.
 */
final class Sessions {
  static final String COOKIE = "doorbuster_session";
  static final Duration LIFETIME = Duration.ofHours(12);
  private static final Duration LINK_LIFETIME = Duration.ofMinutes(30);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private record Link(String code, Instant expiresAt) {}

  private final String adminToken;
  private final String viewerToken;
  private final Supplier<Instant> clock;
  private @Nullable Link link;

  Sessions(String adminToken, String viewerToken, Supplier<Instant> clock) {
    this.adminToken = adminToken;
    this.viewerToken = viewerToken;
    this.clock = clock;
  }

  /** Returns a cookie for whoever knows the admin or the viewer token, else null. */
  @Nullable String signIn(String token, @Nullable String actor) {
    boolean admin = same(adminToken, token);
    boolean viewer = same(viewerToken, token);
    return admin || viewer ? issue(admin, actor) : null;
  }

  /** Returns a code that signs an admin in once, at this node. It replaces any earlier one. */
  synchronized String newLink() {
    link = new Link(random(), clock.get().plus(LINK_LIFETIME));
    return link.code();
  }

  /** Trades the link's code for a cookie, or returns null. */
  synchronized @Nullable String redeem(String code) {
    if (link == null || !same(link.code(), code) || !clock.get().isBefore(link.expiresAt())) {
      return null;
    }
    link = null;
    return issue(true, null);
  }

  /** Returns the cookie's session, or null if it is forged or has run out. */
  @Nullable SignedIn read(String cookie) {
    String[] parts = cookie.split("\\.", -1);
    if (parts.length != 5) {
      return null;
    }
    boolean admin = parts[0].equals("admin");
    String claims = cookie.substring(0, cookie.lastIndexOf('.'));
    if (!same(sign(admin, "session " + claims), parts[4])
        || Long.parseLong(parts[1]) <= clock.get().getEpochSecond()) {
      return null;
    }
    String actor = new String(Base64.getUrlDecoder().decode(parts[3]), UTF_8);
    return new SignedIn(admin, actor.isEmpty() ? null : actor, sign(admin, "csrf " + claims));
  }

  private String issue(boolean admin, @Nullable String actor) {
    String claims =
        String.join(
            ".",
            admin ? "admin" : "viewer",
            Long.toString(clock.get().plus(LIFETIME).getEpochSecond()),
            random(),
            BASE64.encodeToString(requireNonNullElse(actor, "").getBytes(UTF_8)));
    return claims + "." + sign(admin, "session " + claims);
  }

  private String sign(boolean admin, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec((admin ? adminToken : viewerToken).getBytes(UTF_8), "HmacSHA256"));
      return BASE64.encodeToString(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has HmacSHA256", e);
    }
  }

  /** Takes a time that depends only on the length of the guess. */
  private static boolean same(String secret, String guess) {
    return MessageDigest.isEqual(guess.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  private static String random() {
    byte[] bytes = new byte[24];
    RANDOM.nextBytes(bytes);
    return BASE64.encodeToString(bytes);
  }
}
