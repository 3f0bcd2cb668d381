package dev.doorbuster.internal.limit;

import static dev.doorbuster.limit.Algorithm.FIXED_WINDOW;
import static dev.doorbuster.limit.Algorithm.TOKEN_BUCKET;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Collections;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PoliciesTest {
  private static final Rule RULE = Rule.of(FIXED_WINDOW, 5, ofMinutes(1));

  @Test
  void aRuleThatMeansNothingIsRefused() {
    assertInvalid(() -> Rule.of(FIXED_WINDOW, 0, ofMinutes(1)), "limit 0 is not between 1 and");
    assertInvalid(() -> Rule.of(FIXED_WINDOW, -1, ofMinutes(1)), "limit -1");
    assertInvalid(() -> Rule.of(FIXED_WINDOW, 1, Duration.ZERO), "window PT0S must be");
    assertInvalid(() -> Rule.of(FIXED_WINDOW, 1, ofNanos(1_500_000)), "whole milliseconds");
    assertInvalid(() -> Rule.of(FIXED_WINDOW, 1, ofDays(367)), "to 366 days");
    assertInvalid(() -> RULE.withBurst(9), "token_bucket only");
    assertInvalid(() -> Rule.of(TOKEN_BUCKET, 1, ofDays(1)).withBurst(0), "burst 0");
    assertInvalid(() -> Rule.of(TOKEN_BUCKET, 1, ofDays(30)).withBurst(10_000), "100 years");
  }

  @Test
  void aPolicyNeedsRulesWithDifferentNames() {
    assertThat(Policy.of("p", RULE, RULE.named("b"), RULE).rules())
        .extracting(Rule::name)
        .containsExactly("1", "b", "3");
    assertInvalid(() -> Policy.of("p"), "has 0 rules");
    assertInvalid(() -> Policy.builder("p").rules(Collections.nCopies(17, RULE)).build(), "17");
    assertInvalid(() -> Policy.of("p", RULE.named("2"), RULE), "two rules named \"2\"");
    assertInvalid(() -> Policy.of("a:b", RULE), "policy \"a:b\" must be");
  }

  @Test
  void aRuleCanBePutInFrontOfThoseThatWereRead() {
    try (RateLimits limits = RateLimits.builder().build()) {
      limits.put(Policy.of("p", RULE));
      limits.limiter("p").acquire("k");
      Rule read = limits.get("p").orElseThrow().rules().get(0);
      limits.put(Policy.of("p", Rule.of(FIXED_WINDOW, 9, ofDays(1)), read));
      assertThat(limits.limiter("p").peekEach("k"))
          .extracting(Decision::remaining)
          .containsExactly(9L, 4L);
    }
  }

  @Test
  void aBadKeyIsRefused() {
    try (RateLimits limits = RateLimits.builder().build()) {
      limits.put(Policy.of("p", RULE));
      Limiter limiter = limits.limiter("p");
      assertInvalid(() -> limiter.acquire(""), "key is empty");
      assertInvalid(() -> limiter.acquire("a\r\nb"), "control character");
      assertInvalid(() -> limiter.peek("x".repeat(129)), "129 bytes");
      assertInvalid(() -> limiter.reset("a "), "space");
    }
  }

  @Test
  void aLimiterFollowsItsPolicyFromCreationToDeletion() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    RateLimits limits = RateLimits.builder().meterRegistry(meters).build();
    Limiter limiter = limits.limiter("p");
    assertFails(() -> limiter.acquire("k"), Code.NOT_FOUND, "there is no policy \"p\"");

    assertThat(limits.put(Policy.of("p", RULE))).isTrue();
    assertThat(limits.put(Policy.of("p", RULE))).isFalse();
    limits.put(Policy.of("a", RULE));
    assertThat(limits.list()).extracting(Policy::id).containsExactly("a", "p");
    assertThat(limiter.acquire("k").remaining()).isEqualTo(4);
    assertThat(limits.limiter("a").acquire("k").remaining()).isEqualTo(4);

    assertThat(limits.delete("p")).isTrue();
    assertThat(limits.delete("p")).isFalse();
    assertThat(limits.get("p")).isEmpty();
    assertFails(() -> limiter.acquire("k"), Code.NOT_FOUND, "no policy");

    limits.close();
    assertFails(() -> limits.limiter("a").acquire("k"), Code.UNAVAILABLE, "closed");
    assertThat(meters.getMeters()).isEmpty();
  }

  @Test
  void theNumberOfPoliciesIsBounded() {
    try (RateLimits limits = RateLimits.builder().build()) {
      for (int i = 0; i < 1000; i++) {
        limits.put(Policy.of("p" + i, RULE));
      }
      assertInvalid(() -> limits.put(Policy.of("more", RULE)), "1000 allowed");
      assertThat(limits.put(Policy.of("p7", RULE, RULE))).isFalse();
    }
  }

  private static void assertInvalid(ThrowingCallable call, String message) {
    assertFails(call, Code.INVALID, message);
  }

  static void assertFails(ThrowingCallable call, Code code, String message) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            DoorbusterException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
