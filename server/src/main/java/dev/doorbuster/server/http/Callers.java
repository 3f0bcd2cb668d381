package dev.doorbuster.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.internal.json.Json;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Tells who is calling, by the node's tokens and the ledger's keys. It does no I/O.
 *
 * <p>People choose tokens, so an address that has used up its {@link Guesses} is refused even a
 * right one. A key is too random to guess, and always works.
 */
public final class Callers {
  private static final String SCHEME = "Bearer ";

  private static final int KNOWN_ADDRESSES_MAX = 10_000;

  /** A token, and the addresses that have used it in the API. */
  private record Holder(String token, Caller caller, Cache<String, Boolean> addresses) {
    Holder(String token, Caller caller) {
      this(token, caller, Caffeine.newBuilder().maximumSize(KNOWN_ADDRESSES_MAX).build());
    }
  }

  private final @Nullable Tokens tokens;
  private final List<Holder> holders;
  private final AccessKeys keys;
  private final Proxies proxies;
  private final Guesses guesses = new Guesses(System::nanoTime);

  /** With no tokens, only keys are accepted. */
  public Callers(@Nullable Tokens tokens, AccessKeys keys, Proxies proxies) {
    this.proxies = proxies;
    this.tokens = tokens;
    this.keys = keys;
    this.holders =
        tokens == null
            ? List.of()
            : List.of(
                new Holder(tokens.app(), new Caller("app", Access.APP, null)),
                new Holder(tokens.admin(), new Caller("admin", Access.ADMIN, null)),
                new Holder(tokens.viewer(), new Caller("viewer", Access.VIEWER, null)));
  }

  /** Returns the admin token, or null if tokens are turned off. */
  public @Nullable String adminToken() {
    return tokens == null ? null : tokens.admin();
  }

  /** Returns whose token or key this is, or null. */
  public @Nullable Caller identify(String secret) {
    Holder holder = holder(secret);
    return holder != null ? holder.caller : keys.authenticate(secret).map(Caller::of).orElse(null);
  }

  /** Signs a text as the owner of a token or key, or returns null if it is neither. */
  public @Nullable String sign(String secret, String text) {
    return holder(secret) != null ? hmac(secret, text) : keys.sign(secret, text).orElse(null);
  }

  /** Returns who signed the text, or null if that token or key no longer works. */
  public @Nullable Caller verify(String text, String signature) {
    Holder holder = signer(text, signature);
    return holder != null
        ? holder.caller
        : keys.verify(text, signature).map(Caller::of).orElse(null);
  }

  /** Signs a new text as whoever signed an earlier one, or returns null as verify would. */
  public @Nullable String signAgain(String text, String signature, String newText) {
    Holder holder = signer(text, signature);
    return holder != null
        ? hmac(holder.token, newText)
        : keys.signAgain(text, signature, newText).orElse(null);
  }

  private @Nullable Holder signer(String text, String signature) {
    return holders.stream()
        .filter(holder -> same(signature, hmac(holder.token, text)))
        .findFirst()
        .orElse(null);
  }

  /** Returns the caller's address, as the trusted proxies report it. */
  public String address(HttpServerRequest request) {
    return proxies.address(request);
  }

  /** Counts a sign-in that failed, and tells whether its outcome may be shown. */
  public boolean allowSignIn(String address, String secret, boolean succeeded) {
    return succeeded
        ? holder(secret) == null || !guesses.usedUp(address)
        : guesses.count(address, new Object());
  }

  /**
   * A sale must not stop for a neighbour's mistake. So an outdated secret counts once however often
   * it comes, and a token goes on working at an address that has used it before.
   */
  Caller of(HttpServerRequest request) {
    String header = request.getHeader(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Caller.NOBODY;
    }
    String secret = header.substring(SCHEME.length());
    Holder holder = holder(secret);
    if (holder == null) {
      return keys.authenticate(secret).map(Caller::of).orElseGet(() -> wrong(request, secret));
    }
    String address = address(request);
    if (holder.addresses.getIfPresent(address) == null) {
      if (guesses.usedUp(address)) {
        return Caller.GUESSER;
      }
      holder.addresses.put(address, true);
    }
    return holder.caller;
  }

  private Caller wrong(HttpServerRequest request, String secret) {
    return guesses.count(address(request), Json.digest(secret.getBytes(UTF_8)))
        ? Caller.NOBODY
        : Caller.GUESSER;
  }

  private @Nullable Holder holder(String secret) {
    for (Holder holder : holders) {
      if (same(secret, holder.token)) {
        return holder;
      }
    }
    return null;
  }

  /** Takes a time that depends only on the length of the guess. */
  private static boolean same(String guess, String secret) {
    return MessageDigest.isEqual(guess.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  private static String hmac(String token, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token.getBytes(UTF_8), "HmacSHA256"));
      return Base64.getUrlEncoder()
          .withoutPadding()
          .encodeToString(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has HmacSHA256", e);
    }
  }
}
