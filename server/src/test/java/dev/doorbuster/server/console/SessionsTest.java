package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final Sessions sessions = new Sessions("admin-secret", "viewer-secret", () -> now);

  @Test
  void aCookieRunsOut() {
    String cookie = sessions.signIn("admin-secret", "运营");
    now = now.plus(Sessions.LIFETIME).minusSeconds(1);
    assertThat(sessions.read(cookie).actor()).isEqualTo("运营");
    now = now.plusSeconds(1);
    assertThat(sessions.read(cookie)).isNull();
  }

  @Test
  void anAlteredCookieIsNoSession() {
    String cookie = sessions.signIn("viewer-secret", "name");
    assertThat(sessions.read(cookie).admin()).isFalse();
    assertThat(sessions.read(cookie.replace("viewer", "admin"))).isNull();
    for (int i = 0; i < cookie.length(); i++) {
      char other = cookie.charAt(i) == '7' ? '8' : '7';
      assertThat(sessions.read(cookie.substring(0, i) + other + cookie.substring(i + 1))).isNull();
      assertThat(sessions.read(cookie.substring(0, i))).isNull();
    }
  }

  @Test
  void changingATokenSignsOutOnlyItsRole() {
    Sessions later = new Sessions("another-secret", "viewer-secret", () -> now);
    assertThat(later.read(sessions.signIn("admin-secret", null))).isNull();
    assertThat(later.read(sessions.signIn("viewer-secret", null))).isNotNull();
  }

  @Test
  void aLinkRunsOut() {
    String code = sessions.newLink();
    now = now.plus(Duration.ofMinutes(30));
    assertThat(sessions.redeem(code)).isNull();
  }

  @Test
  void failuresAreForgottenAfterAWhileAndNotBySigningIn() {
    AtomicLong nanos = new AtomicLong();
    SignInLimit limit = new SignInLimit(nanos::get);
    for (int i = 0; i < SignInLimit.FAILURES_MAX; i++) {
      assertThat(limit.tryAttempt("a")).isTrue();
      limit.succeeded("a");
      assertThat(limit.tryAttempt("a")).isTrue();
    }
    assertThat(limit.tryAttempt("a")).isFalse();
    assertThat(limit.tryAttempt("b")).isTrue();
    nanos.addAndGet(SignInLimit.WINDOW.toNanos());
    assertThat(limit.tryAttempt("a")).isTrue();
  }
}
