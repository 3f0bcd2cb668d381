package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Caller;
import dev.doorbuster.server.http.Callers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sessions that live in a cookie, signed as the key or token that opened them. Any node honours
 * one, and none does once it is signed out, that key is revoked or that token is changed. The
 * cookie says when its user was last active, and is signed again as they go on.
 */
final class Sessions {
  static final String COOKIE = "doorbuster_session";
  static final Duration LIFETIME = Duration.ofHours(12);
  static final Duration IDLE_MAX = Duration.ofMinutes(30);

  private static final Duration RENEWAL = Duration.ofMinutes(1);
  private static final Duration LINK_LIFETIME = Duration.ofMinutes(30);
  private static final String SIGNED_AS = "console ";
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private record Link(String code, Instant expiresAt) {}

  /** What a cookie says. The actor is in Base64, and times are in seconds since 1970. */
  private record Claims(long expires, String id, String actor, long active) {
    static Claims parse(String text) {
      String[] parts = text.split("\\.", -1);
      return new Claims(Long.parseLong(parts[0]), parts[1], parts[2], Long.parseLong(parts[3]));
    }

    String text() {
      return expires + "." + id + "." + actor + "." + active;
    }

    Instant expiresAt() {
      return Instant.ofEpochSecond(expires);
    }
  }

  final Callers callers;
  private final AccessKeys keys;
  private final Supplier<Instant> clock;
  private @Nullable Link link;

  Sessions(Callers callers, AccessKeys keys, Supplier<Instant> clock) {
    this.keys = keys;
    this.callers = callers;
    this.clock = clock;
  }

  /** Returns a cookie, or null unless the secret is a person's: an application's is not. */
  @Nullable String signIn(String secret, @Nullable String actor) {
    Caller caller = callers.identify(secret);
    if (caller == null || caller.access() == Access.APP) {
      return null;
    }
    long now = clock.get().getEpochSecond();
    String claims =
        new Claims(
                now + LIFETIME.toSeconds(),
                UUID.randomUUID().toString(),
                BASE64.encodeToString(requireNonNullElse(actor, "").getBytes(UTF_8)),
                now)
            .text();
    String signature = callers.sign(secret, SIGNED_AS + claims);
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

  /** Returns the cookie's session, or null if it is forged, idle, signed out or has run out. */
  @Nullable SignedIn read(String cookie) {
    Caller caller = callers.verify(SIGNED_AS + claims(cookie), signature(cookie));
    if (caller == null) {
      return null;
    }
    Claims claims = Claims.parse(claims(cookie));
    long now = clock.get().getEpochSecond();
    if (now >= Math.min(claims.expires, claims.active + IDLE_MAX.toSeconds())
        || keys.isSignedOut(claims.id, claims.expiresAt())) {
      return null;
    }
    String actor = new String(Base64.getUrlDecoder().decode(claims.actor), UTF_8);
    return new SignedIn(
        caller, actor.isEmpty() ? null : actor, Fingerprint.of("csrf", claims.id), cookie);
  }

  /** Returns a cookie that says that the user is active now, or null while this one will do. */
  @Nullable String renew(SignedIn session) {
    String cookie = session.cookie();
    Claims old = Claims.parse(claims(cookie));
    long now = clock.get().getEpochSecond();
    if (now < old.active + RENEWAL.toSeconds()) {
      return null;
    }
    String claims = new Claims(old.expires, old.id, old.actor, now).text();
    String signature =
        callers.signAgain(SIGNED_AS + claims(cookie), signature(cookie), SIGNED_AS + claims);
    return signature == null ? null : claims + "." + signature;
  }

  /** Ends a session, with every cookie that it has had. It may wait for the database. */
  void signOut(SignedIn session) {
    Claims claims = Claims.parse(claims(session.cookie()));
    keys.signOut(claims.id, claims.expiresAt());
  }

  private static String claims(String cookie) {
    return cookie.substring(0, Math.max(0, cookie.lastIndexOf('.')));
  }

  private static String signature(String cookie) {
    return cookie.substring(cookie.lastIndexOf('.') + 1);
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
