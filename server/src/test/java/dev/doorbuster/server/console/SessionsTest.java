package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Callers;
import dev.doorbuster.server.http.Proxies;
import dev.doorbuster.server.http.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private static Site site;

  private final Sessions sessions = sessions(Site.ADMIN);

  @BeforeAll
  static void start() {
    site = new Site();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  private Sessions sessions(String adminToken) {
    return new Sessions(
        new Callers(
            new Tokens(adminToken, Site.APP, Site.VIEWER),
            site.engine.keys(),
            new Proxies(List.of())),
        () -> now);
  }

  @Test
  void aCookieRunsOut() {
    String cookie = sessions.signIn(Site.ADMIN, "运营");
    now = now.plus(Sessions.LIFETIME).minusSeconds(1);
    assertThat(sessions.read(cookie).actor()).isEqualTo("运营");
    now = now.plusSeconds(1);
    assertThat(sessions.read(cookie)).isNull();
  }

  @Test
  void anAlteredCookieIsNoSession() {
    String cookie = sessions.signIn(Site.VIEWER, "name");
    assertThat(sessions.read(cookie).caller().access()).isEqualTo(Access.VIEWER);
    String admins = sessions.signIn(Site.ADMIN, "name");
    assertThat(
            sessions.read(
                cookie.substring(0, cookie.lastIndexOf('.'))
                    + admins.substring(admins.lastIndexOf('.'))))
        .isNull();
    for (int i = 0; i < cookie.length(); i++) {
      char other = cookie.charAt(i) == '7' ? '8' : '7';
      assertThat(sessions.read(cookie.substring(0, i) + other + cookie.substring(i + 1))).isNull();
      assertThat(sessions.read(cookie.substring(0, i))).isNull();
    }
  }

  @Test
  void changingATokenSignsOutOnlyItsRole() {
    Sessions later = sessions("another-" + Site.ADMIN);
    assertThat(later.read(sessions.signIn(Site.ADMIN, null))).isNull();
    assertThat(later.read(sessions.signIn(Site.VIEWER, null))).isNotNull();
  }

  @Test
  void aLinkRunsOut() {
    String code = sessions.newLink();
    now = now.plus(Duration.ofMinutes(30));
    assertThat(sessions.redeem(code)).isNull();
  }
}
