package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What one call must spend under one policy before it may go on. */
record Guard(String policy, Limiter limiter, String key, long cost) {
  private static final int KEY_BYTES_MAX = 128;

  // Keys come from callers. One that the limiter would reject is still counted, by its digest.
  Guard {
    key = isPlain(key) ? key : digest(key);
  }

  /** Throws {@link RateLimitedException} or {@link RateLimitUnavailableException} if it may not. */
  void pass() {
    try {
      enforce(limiter.acquire(key, cost));
    } catch (DoorbusterException e) {
      throw explain(e);
    }
  }

  private void enforce(Decision decision) {
    if (!decision.allowed()) {
      throw new RateLimitedException(policy, decision);
    }
  }

  private RuntimeException explain(DoorbusterException e) {
    return e.code() == Code.UNAVAILABLE ? new RateLimitUnavailableException(policy, e) : e;
  }

  private static boolean isPlain(String text) {
    return text.getBytes(UTF_8).length <= KEY_BYTES_MAX
        && !isSpace(text.charAt(0))
        && !isSpace(text.charAt(text.length() - 1))
        && text.codePoints()
            .noneMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }

  /** A class apart, since the application may have no Reactor. */
  static final class Reactive {
    private Reactive() {}

    /** Like {@link Guard#pass} on each in turn, without blocking. */
    static Mono<Void> pass(List<Guard> guards) {
      return Flux.fromIterable(guards).concatMap(Reactive::pass).then();
    }

    private static Mono<Decision> pass(Guard guard) {
      return Mono.fromFuture(
              () -> guard.limiter.acquireAsync(guard.key, guard.cost).toCompletableFuture(),
              /* suppressCancel= */ true)
          .onErrorMap(DoorbusterException.class, guard::explain)
          .doOnNext(guard::enforce);
    }
  }
}
