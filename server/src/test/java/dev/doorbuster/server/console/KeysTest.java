package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.server.console.Visitor.Answer;
import dev.doorbuster.testkit.Await;
import io.vertx.ext.web.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys in the console: each page's role and scope, revocation and the log. */
class KeysTest {
  /** What a key for some campaigns can open besides their pages. Each shows only its own. */
  private static final Set<String> ANY_SCOPE =
      Set.of(
          "GET /",
          "GET /console",
          "GET /console/",
          "GET /console/status",
          "GET /console/users",
          "GET /console/sample.csv",
          "GET /console/new",
          "POST /console/new");

  private static final Set<String> PUBLIC =
      Set.of(
          "/console/sign-in", "/console/sign-out", "/console/preferences", "/console/assets/:name");

  /** The least role for each page under a campaign. A new page must be added here or below. */
  private static final Map<KeyRole, String> CAMPAIGN_PAGES =
      Map.of(
          KeyRole.VIEWER,
              "GET (|/series|/report|/report.xlsx|/history|/audit|/claims|/line|/timeline|/forecast|/baskets/:basket|/entries/:entry)",
          KeyRole.SUPPORT,
              "(GET|POST) (/chances|/claims/:claim/(cancel|refund|extend|codes)|/baskets/:basket/cancel)",
          KeyRole.ADMIN,
              "GET /(export|export-entries|proof)|POST /(pause|entries/:entry)|(GET|POST) /(resume|pause-for|end|delete|settings|add-item|import|import-claims|import-stock|raffle|room|items/:item/(edit|stock|remove|codes|codes/withdraw))");

  private static final Map<KeyRole, String> OTHER_PAGES =
      Map.of(
          KeyRole.VIEWER,
              "GET /(|console/?|console/(status|users|sample.csv|system|limits|limits/:id))",
          KeyRole.ADMIN,
              "GET /console/(keys|log)|POST /console/limits/:id/reset|(GET|POST) /console/(new|new-key|new-policy|keys/:name/revoke|limits/:id/(edit|delete)|subscriptions/:name/(remove|move)|system/give-up|lost)");

  private static final String CAMPAIGN = "/console/campaigns/:id";

  private static Site site;
  private static final List<String> pages = new ArrayList<>();

  @BeforeAll
  static void start() {
    site = new Site();
    for (String id : List.of("ours", "theirs")) {
      site.sale(id, Settings.sale()).claim(ClaimRequest.of("u", "a", "k"));
    }
    for (Route route : site.routes()) {
      if (route.methods() != null && !PUBLIC.contains(route.getPath())) {
        route.methods().forEach(method -> pages.add(method + " " + route.getPath()));
      }
    }
    assertThat(pages).hasSizeGreaterThan(50);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @ParameterizedTest
  @CsvSource({
    "VIEWER, false",
    "SUPPORT, false",
    "ADMIN, false",
    "VIEWER, true",
    "SUPPORT, true",
    "ADMIN, true"
  })
  void everyPageNeedsItsRoleAndItsScope(KeyRole role, boolean scoped) {
    Visitor visitor =
        signIn(
            KeySpec.of(role + "-" + scoped, role).withCampaigns(scoped ? Set.of("absent") : null));
    String form = "csrf=" + visitor.csrf();
    for (String page : pages) {
      boolean allowed = role.compareTo(leastRole(page)) >= 0;
      boolean inScope = !scoped || page.contains(CAMPAIGN) || ANY_SCOPE.contains(page);
      // What is allowed is aimed at things that do not exist, so that it changes nothing.
      assertThat(open(visitor, page, "absent", form) != 403).as(page).isEqualTo(allowed && inScope);
      if (scoped && page.contains(CAMPAIGN)) {
        assertThat(open(visitor, page, "theirs", form)).as(page).isEqualTo(403);
      }
    }
  }

  private static KeyRole leastRole(String page) {
    List<KeyRole> roles =
        (page.contains(CAMPAIGN) ? CAMPAIGN_PAGES : OTHER_PAGES)
            .entrySet().stream()
                .filter(entry -> page.replace(CAMPAIGN, "").matches(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    assertThat(roles).as("the role for " + page).hasSize(1);
    return roles.get(0);
  }

  private static int open(Visitor visitor, String page, String id, String form) {
    String path = page.substring(page.indexOf('/')).replaceAll(":\\w+", id);
    return (page.startsWith("GET") ? visitor.get(path) : visitor.post(path, form)).status();
  }

  @Test
  void aKeyForSomeCampaignsSeesAndMakesNoOthers() {
    Visitor visitor =
        signIn(KeySpec.of("agency", KeyRole.ADMIN).withCampaigns(Set.of("ours", "next")));
    for (String path : List.of("/", "/?q=s", "/console/users?user=u")) {
      assertThat(visitor.get(path).response().body())
          .as(path)
          .contains("campaigns/ours")
          .doesNotContain("theirs", "/console/system", "/console/keys");
    }
    assertThat(visitor.get("/console/new?from=theirs").status()).isEqualTo(403);
    Answer form = visitor.get("/console/new");
    assertThat(
            visitor
                .post(
                    "/console/new?from=theirs",
                    "id=next&timeZone=UTC&itemsFrom=theirs&csrf=" + visitor.csrf())
                .status())
        .isEqualTo(403);
    assertThat(form.submit("id", "other", "timeZone", "UTC").errorAt("id"))
        .contains("only its own");
    form.submit("id", "next", "timeZone", "UTC").follow();
    assertThat(visitor.get("/console/campaigns/next/history").text("#history")).contains("agency");
  }

  @Test
  void aClerkIsGivenAKeyRefundsAndIsRevoked() {
    Sale sale = site.sale("returns", Settings.sale());
    sale.claim(ClaimRequest.of("buyer", "a", "k"));
    Visitor admin = site.signIn(Site.ADMIN);
    Answer form = admin.get("/console/new-key");
    assertThat(form.submit("name", "admin").errorAt("name")).contains("reserved");
    String secret =
        form.submit("name", "mei", "role", "support", "campaigns", "returns，ours").text("#secret");
    assertThat(form.submit("name", "mei").errorAt("name")).contains("used twice");
    assertThat(admin.get("/console/keys").text("#key-mei"))
        .contains("Support", "ours, returns")
        .doesNotContain(secret);

    Visitor clerk = site.signIn(secret);
    String cancel =
        clerk.get("/console/users?user=buyer").html().expectFirst(".cancel").attr("href");
    clerk.get(cancel).submit("reason", "Returned").follow();
    assertThat(sale.events(0, 100))
        .last()
        .extracting(Event::type, Event::by, event -> event.note().role())
        .containsExactly("claim.refunded", "mei", Role.APP);

    admin.get("/console/keys/mei/revoke").submit("reason", "Left the team").follow();
    assertThat(clerk.get("/").header("Location")).isEqualTo(SignInPages.PATH);
    assertThat(new Visitor(site.url).get(SignInPages.PATH).submit("token", secret).status())
        .isEqualTo(401);
    assertThat(admin.get("/console/log").text("#log"))
        .containsSubsequence("Key revoked: mei", "Left the team", "Key made: mei");
  }

  @Test
  void whatNoCampaignRecordsGoesToTheLog() {
    Visitor admin = signIn(KeySpec.of("tom", KeyRole.ADMIN));
    site.sale("logged", Settings.sale()).end(Note.none());
    admin
        .get("/console/new-policy")
        .submit("id", "p", "rule0.limit", "1", "rule0.window", "1")
        .follow();
    admin.post("/console/limits/p/reset?key=k", "csrf=" + admin.csrf()).follow();
    admin.get("/console/limits/p/delete").submit().follow();
    admin.get("/console/campaigns/logged/export?format=csv");
    admin.get("/console/campaigns/logged/delete").submit("confirm", "logged").follow();
    Await.until(() -> admin.get("/console/log").text("#log").contains("Campaign deleted"));
    assertThat(admin.get("/console/log").text("#log"))
        .containsSubsequence(
            "Campaign deleted: logged",
            "tom",
            "Downloaded: logged",
            "CSV",
            "Policy deleted: p",
            "Rate limit reset: p",
            "Policy saved: p");
  }

  private static Visitor signIn(KeySpec spec) {
    return site.signIn(site.engine.keys().create(spec, Note.none()).secret());
  }
}
