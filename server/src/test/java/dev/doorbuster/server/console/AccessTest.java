package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.console.Visitor.Answer;
import dev.doorbuster.server.http.Guesses;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets in, and who can change what. */
class AccessTest {
  private static Site site;
  private static Lottery draw;
  private static List<String> changes;

  @BeforeAll
  static void start() {
    site = new Site();
    site.engine.create(
        "c", Settings.draw().build(), List.of(ItemSpec.of("a", 5).withProbability(BigDecimal.ONE)));
    draw = site.engine.lottery("c");
    String claim = ((Drawn) draw.draw(DrawRequest.of("u", "k"))).draw().claim().id();
    site.engine
        .limits()
        .put(Policy.of("c", Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofDays(1))));
    changes =
        site.routes().stream()
            .filter(route -> route.methods() != null && route.methods().contains(HttpMethod.POST))
            .map(Route::getPath)
            .filter(path -> !path.startsWith("/console/sign-"))
            .map(
                path ->
                    path.replace(":claim", claim).replace(":item", "a").replaceAll(":\\w+", "c"))
            .toList();

    assertThat(changes)
        .contains("/console/campaigns/c/pause", "/console/limits/c/delete")
        .hasSizeGreaterThan(15);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void aViewerChangesNothing() {
    Visitor viewer = site.signIn(Site.VIEWER);
    assertEveryChangeIsRefused(viewer, "csrf=" + viewer.csrf(), 403);
    assertThat(viewer.get("/console/campaigns/c/export").status()).isEqualTo(403);
    assertThat(viewer.get("/console/campaigns/c/proof").status()).isEqualTo(403);
    assertThat(viewer.get("/console/campaigns/c").text("#draws")).isEqualTo("1");
  }

  @Test
  void aStrangerSeesAndChangesNothing() {
    Visitor stranger = new Visitor(site.url);
    assertEveryChangeIsRefused(stranger, "", 303);
    Answer page = stranger.get("/console/campaigns/c/claims?user=u").follow();
    assertThat(page.text("h1")).isEqualTo("Sign in");
    assertThat(page.submit("token", Site.VIEWER).header("Location"))
        .isEqualTo("/console/campaigns/c/claims?user=u");
  }

  @Test
  void aChangeNeedsThisSessionsSecretAndThisSite() {
    Visitor admin = site.signIn(Site.ADMIN);
    assertEveryChangeIsRefused(admin, "", 403);
    assertEveryChangeIsRefused(admin, "csrf=" + site.signIn(Site.ADMIN).csrf(), 403);
    String form = "csrf=" + admin.csrf();
    admin.headers.put("Sec-Fetch-Site", "same-site");
    assertEveryChangeIsRefused(admin, form, 403);

    admin.headers.put("Sec-Fetch-Site", "same-origin");
    assertThat(admin.post("/console/campaigns/c/pause", form).follow().text("#campaign .state"))
        .isEqualTo("Paused");
    draw.resume(Note.none());
  }

  private static void assertEveryChangeIsRefused(Visitor visitor, String form, int status) {
    long version = draw.get().version();
    for (String path : changes) {
      Answer answer = visitor.post(path, form);
      assertThat(answer.status()).as(path).isEqualTo(status);
      if (status == 303) {
        assertThat(answer.header("Location"))
            .isIn(SignInPages.PATH, Links.with(SignInPages.PATH, "next", path));
      }
    }
    assertThat(draw.get().version()).isEqualTo(version);
    assertThat(site.engine.limits().get("c")).isPresent();
  }

  @Test
  void theCookieIsHiddenFromScriptsAndOtherSites() {
    Visitor visitor = new Visitor(site.url);
    visitor.headers.put("X-Forwarded-Proto", "https");
    Answer answer = visitor.get(SignInPages.PATH).submit("token", Site.ADMIN);
    assertThat(answer.header("Set-Cookie").toLowerCase(Locale.ROOT))
        .contains("httponly", "samesite=lax", "; secure")
        .doesNotContain(Site.ADMIN);
    assertThat(answer.follow().header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");

    visitor.post("/console/sign-out", "csrf=" + visitor.csrf());
    assertThat(visitor.get("/").status()).isEqualTo(303);
  }

  @Test
  void aSessionWorksOnAnotherNodeAndFailedSignInsAreLimited() {
    try (Site other = new Site()) {
      Visitor first = site.signIn(Site.ADMIN);
      Visitor second = new Visitor(other.url);
      second.cookies.putAll(first.cookies);
      assertThat(
              second
                  .get("/console/new")
                  .submit("csrf", first.csrf(), "id", "there", "timeZone", "UTC")
                  .status())
          .isEqualTo(303);

      Answer page = new Visitor(other.url).get(SignInPages.PATH);
      for (int i = 0; i < Guesses.MAX; i++) {
        Answer refused = page.submit("token", Site.APP);
        assertThat(refused.status()).isEqualTo(401);
        assertThat(refused.response().body()).doesNotContain(Site.APP);
      }
      assertThat(page.submit("token", Site.ADMIN).status()).isEqualTo(429);
      assertThat(second.get("/").status()).isEqualTo(200);
    }
  }

  @Test
  void thePrintedLinkWorksOnce() {
    String path = site.node.consoleLink().substring(site.url.length());
    assertThat(new Visitor(site.url).get(path).follow().text(".who")).contains("Admin");
    assertThat(new Visitor(site.url).get(path).errorAt("token")).contains("already used");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"//shop.invalid", "https://shop.invalid/", "/\\shop.invalid", "/console/\r\nX: y"})
  void signingInLeadsOnlyToTheConsole(String next) {
    Answer page = new Visitor(site.url).get(SignInPages.PATH);
    assertThat(page.submit("token", Site.VIEWER, "next", next).header("Location")).isEqualTo("/");
  }

  @Test
  void aBodyHasABound() {
    Visitor admin = site.signIn(Site.ADMIN);
    assertThat(admin.post("/console/new", "x".repeat(PageRouter.FORM_BYTES_MAX + 1)).status())
        .isEqualTo(413);
    assertThat(admin.post("/console/new", "csrf=%zz").status()).isEqualTo(400);
  }
}
