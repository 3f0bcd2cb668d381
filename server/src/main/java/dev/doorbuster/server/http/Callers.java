package dev.doorbuster.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.access.AccessKeys;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Tells who is calling, by the node's tokens and the ledger's keys. It does no I/O. */
public final class Callers {
  private static final String SCHEME = "Bearer ";

  private record Holder(String token, Caller caller) {}

  private final @Nullable Tokens tokens;
  private final List<Holder> holders;
  private final AccessKeys keys;

  /** With no tokens, only keys are accepted. */
  public Callers(@Nullable Tokens tokens, AccessKeys keys) {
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
    for (Holder holder : holders) {
      if (same(signature, hmac(holder.token, text))) {
        return holder.caller;
      }
    }
    return keys.verify(text, signature).map(Caller::of).orElse(null);
  }

  Caller fromHeader(@Nullable String authorization) {
    Caller caller =
        authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
            ? identify(authorization.substring(SCHEME.length()))
            : null;
    return caller == null ? Caller.NOBODY : caller;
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
