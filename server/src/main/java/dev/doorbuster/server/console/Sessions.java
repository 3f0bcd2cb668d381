package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Caller;
import dev.doorbuster.server.http.Callers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sessions that live in a cookie, signed as the key or token that opened them. Any node honours
 * one, and none does once that key is revoked or that token is changed.
 */
final class Sessions {
  static final String COOKIE = "doorbuster_session";
  static final Duration LIFETIME = Duration.ofHours(12);
  private static final Duration LINK_LIFETIME = Duration.ofMinutes(30);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private record Link(String code, Instant expiresAt) {}

  final Callers callers;
  private final Supplier<Instant> clock;
  private @Nullable Link link;

  Sessions(Callers callers, Supplier<Instant> clock) {
    this.callers = callers;
    this.clock = clock;
  }

  /** Returns a cookie, or null unless the secret is a person's: an application's is not. */
  @Nullable String signIn(String secret, @Nullable String actor) {
    Caller caller = callers.identify(secret);
    if (caller == null || caller.access() == Access.APP) {
      return null;
    }
    String claims =
        String.join(
            ".",
            Long.toString(clock.get().plus(LIFETIME).getEpochSecond()),
            random(),
            BASE64.encodeToString(requireNonNullElse(actor, "").getBytes(UTF_8)));
    String signature = callers.sign(secret, "session " + claims);
    return signature == null ? null : claims + "." + signature;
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
    String token = callers.adminToken();
    return token == null ? null : signIn(token, null);
  }

  /** Returns the cookie's session, or null if it is forged or has run out. */
  @Nullable SignedIn read(String cookie) {
    String[] parts = cookie.split("\\.", -1);
    if (parts.length != 4) {
      return null;
    }
    String claims = cookie.substring(0, cookie.lastIndexOf('.'));
    Caller caller = callers.verify("session " + claims, parts[3]);
    if (caller == null || Long.parseLong(parts[0]) <= clock.get().getEpochSecond()) {
      return null;
    }
    String actor = new String(Base64.getUrlDecoder().decode(parts[2]), UTF_8);
    return new SignedIn(caller, actor.isEmpty() ? null : actor, Fingerprint.of("csrf", cookie));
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
