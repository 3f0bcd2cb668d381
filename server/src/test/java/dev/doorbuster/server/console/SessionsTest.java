package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Note;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Callers;
import dev.doorbuster.server.http.Proxies;
import dev.doorbuster.server.http.Tokens;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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
        site.engine.keys(),
        () -> now);
  }

  @Test
  void aSessionInUseLastsItsLifetimeAndNoLonger() {
    String secret =
        site.engine.keys().create(KeySpec.of("ops", KeyRole.ADMIN), Note.none()).secret();
    for (String with : List.of(Site.ADMIN, secret)) {
      Instant end = now.plus(Sessions.LIFETIME);
      SignedIn first = sessions.read(sessions.signIn(with, "运营"));
      assertThat(sessions.renew(first)).isNull();
      SignedIn session = first;
      for (now = now.plusSeconds(1_200); now.isBefore(end); now = now.plusSeconds(1_200)) {
        session = sessions.read(sessions.renew(sessions.read(session.cookie())));
      }
      assertThat(List.of(session.actor(), session.csrf())).containsExactly("运营", first.csrf());
      assertThat(sessions.read(session.cookie())).isNull();
    }
  }

  @Test
  void anIdleSessionEnds() {
    String cookie = sessions.signIn(Site.ADMIN, null);
    now = now.plus(Sessions.IDLE_MAX).minusSeconds(1);
    assertThat(sessions.read(cookie)).isNotNull();
    now = now.plusSeconds(1);
    assertThat(sessions.read(cookie)).isNull();
  }

  @Test
  void onlyAPersonKeepsASessionGoing() throws Exception {
    now = Instant.now().minus(Duration.ofMinutes(5));
    String cookie = sessions.signIn(Site.ADMIN, null);
    assertThat(send("GET", "/console/status", cookie, "1").headers().firstValue("Set-Cookie"))
        .isEmpty();
    assertThat(
            send("GET", "/console/status", cookie, "attended").headers().firstValue("Set-Cookie"))
        .hasValueSatisfying(header -> assertThat(header).startsWith(Sessions.COOKIE));
  }

  @Test
  void signingOutEndsEveryCookieOfThatSessionAndNoOther() throws Exception {
    now = Instant.now().minus(Duration.ofMinutes(5));
    String first = sessions.signIn(Site.ADMIN, null);
    String other = sessions.signIn(Site.ADMIN, null);
    now = Instant.now();
    String renewed = sessions.renew(sessions.read(first));

    HttpResponse<Void> out = send("POST", "/console/sign-out", first, "attended");

    assertThat(out.headers().allValues("Set-Cookie"))
        .singleElement()
        .asString()
        .contains("Max-Age=0");
    assertThat(send("GET", "/console/status", first, "1").statusCode()).isEqualTo(303);
    assertThat(send("GET", "/console/status", renewed, "1").statusCode()).isEqualTo(303);
    assertThat(send("GET", "/console/status", other, "1").statusCode()).isEqualTo(200);
  }

  private static HttpResponse<Void> send(
      String method, String path, String cookie, String background) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create(site.url + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Cookie", Sessions.COOKIE + "=" + cookie)
                .header(Visit.BACKGROUND_HEADER, background)
                .build(),
            HttpResponse.BodyHandlers.discarding());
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
