package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.Refund;
import dev.doorbuster.Release;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.console.Visitor.Answer;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every page that a link leads to, for each role and in each language. */
class PagesTest {
  private static final String MARKUP = "\"'></title><script>x</script><u>";

  private static Site site;

  @BeforeAll
  static void fillEveryNameWithMarkup() {
    site = new Site();
    Note note = Note.because(MARKUP).by(MARKUP);
    Rule rule = Rule.of(Algorithm.TOKEN_BUCKET, 50, Duration.ofSeconds(1));
    ItemSpec item = ItemSpec.of("a", 9).withName(MARKUP).withUserLimit(5);
    Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
    site.engine.create(
        "sale",
        Settings.sale().hold(Duration.ofHours(1)).endsAt(tomorrow).rateLimit(rule).build(),
        List.of(item),
        note);
    Sale sale = site.engine.sale("sale");
    sale.edit(settings -> settings.toBuilder().name(MARKUP).build(), note);
    sale.adjust(AdjustmentRequest.delta("a", 1, "k").withNote(note));
    sale.claim(ClaimRequest.of(MARKUP, "a", MARKUP).withReference(MARKUP));
    for (String id : List.of("draw", "over")) {
      site.engine.create(
          id,
          Settings.draw().name(MARKUP).chancesPerDay(2).fallback("a").build(),
          List.of(item),
          note);
      site.engine.lottery(id).draw(DrawRequest.of(MARKUP, "k"));
    }
    site.engine.lottery("over").end(note);
    site.engine.create("soon", Settings.sale().startsAt(tomorrow).build(), List.of());
    site.engine.limits().put(Policy.of("login", rule));
    site.engine.keys().create(KeySpec.of("clerk", KeyRole.SUPPORT), note);
    fillAnEvent(
        note,
        item.withTags(List.of("t"))
            .withRelease(Release.of(Instant.now().minusSeconds(9), Duration.ofHours(1), 5)));
  }

  private static void fillAnEvent(Note note, ItemSpec paced) {
    Settings.Builder settings =
        Settings.sale()
            .hold(Duration.ofHours(1))
            .limits(List.of(Limit.of("l", 9).withTag("t").withDaily(true).withRefill(false)));
    site.engine.create(
        "event", settings.waitlist(true).build(), List.of(paced, ItemSpec.of(MARKUP, 1)), note);
    Sale event = site.engine.sale("event");
    List<BasketRequest.Line> lines =
        List.of(new BasketRequest.Line("a", 2), new BasketRequest.Line(MARKUP, 1));
    Basket basket =
        ((BasketAccepted) event.claimBasket(BasketRequest.of(MARKUP, lines, "k"))).basket();
    event.confirmBasket(ConfirmRequest.of(basket.id()));
    event.refund(basket.claims().get(0).id(), new Refund(1, false), "r", note);
    event.enter(ClaimRequest.of(MARKUP, MARKUP, "e"));
    site.engine.create(
        "raffle",
        settings.raffle(new Raffle(Instant.now().plus(Duration.ofDays(1)), MARKUP)).build(),
        List.of(paced),
        note);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @ParameterizedTest
  @CsvSource({"true, en, 90", "true, zh-CN, 90", "false, en, 45"})
  void everyLinkWorksAndUsersTextStaysText(boolean admin, String language, int pagesAtLeast) {
    Visitor visitor = site.signIn(admin ? Site.ADMIN : Site.VIEWER);
    visitor.headers.put("Accept-Language", language + ",en;q=0.5");
    List<String> paths =
        new ArrayList<>(
            List.of(
                "/",
                Links.with("/", "q", MARKUP),
                "/console/campaigns/draw/forecast?perDay=9",
                Links.with("/console/users", "user", MARKUP),
                Links.with("/console/limits/login", "key", MARKUP)));
    int showingMarkup = 0;
    for (int i = 0; i < paths.size(); i++) {
      String path = paths.get(i);
      Answer page = visitor.get(path);
      assertThat(page.status()).as(path).isEqualTo(200);
      if (!page.header("Content-Type").startsWith("text/html")) {
        continue;
      }
      Document html = page.html();
      assertThat(html.expectFirst("html").attr("lang")).isEqualTo(language);
      assertThat(html.select("u, script:not([src]), [style]")).as(path).isEmpty();
      assertThat(html.select("[id]").eachAttr("id")).as(path).doesNotHaveDuplicates();
      for (Element control : html.select("input:not([type=hidden]), select")) {
        assertThat(
                control.is("[aria-label], label > *")
                    || !html.select("label[for='" + control.id() + "']").isEmpty())
            .as("%s has a label on %s", control, path)
            .isTrue();
      }
      if (!admin) {
        assertThat(html.select("main form[method=post]")).as(path).isEmpty();
      }
      showingMarkup += html.text().contains(MARKUP) ? 1 : 0;
      for (Element link : html.select("[href], [src]")) {
        String target = link.hasAttr("src") ? link.attr("src") : link.attr("href");
        assertThat(target).matches("#main|/|/[^/].*");
        if (!target.matches("#main|/console/preferences.*") && !paths.contains(target)) {
          paths.add(target);
        }
      }
    }
    assertThat(paths).hasSizeGreaterThan(pagesAtLeast);
    assertThat(showingMarkup).isGreaterThan(pagesAtLeast / 2);
  }

  @ParameterizedTest
  @CsvSource({
    "/console/nowhere, 404",
    "/console/campaigns/nothing, 404",
    "/console/campaigns/nothing/export, 404",
    "/console/campaigns/sale/items/nothing/edit, 404",
    "/console/limits/nothing, 404",
    "/console/campaigns/%3Cu%3E, 400",
    "/console/campaigns/sale/export?format=%3Cu%3E, 400",
    "/console/campaigns/sale/claims?after=%3Cu%3E, 400",
    "/console/campaigns/draw/proof, 409"
  })
  void aWrongAddressGetsAPageThatSaysSo(String path, int status) {
    Answer page = site.signIn(Site.ADMIN).get(path);
    assertThat(page.status()).isEqualTo(status);
    assertThat(page.text("h1")).isNotEmpty();
    assertThat(page.html().select("u")).isEmpty();
  }

  @Test
  void bothLanguagesHaveTheSameMessagesWithTheSameBlanks() {
    assertThat(blanks(Language.CHINESE)).isEqualTo(blanks(Language.ENGLISH));
  }

  private static Map<String, List<String>> blanks(Language language) {
    Map<String, List<String>> blanks = new HashMap<>();
    language.messages.forEach(
        (key, text) ->
            blanks.put(
                key,
                Pattern.compile("\\{\\d}")
                    .matcher(text)
                    .results()
                    .map(MatchResult::group)
                    .sorted()
                    .toList()));
    return blanks;
  }

  /** Rare errors are on no page that the other tests reach. */
  @Test
  void everyMessageThatTheSourceNamesExists() throws IOException {
    Pattern named =
        Pattern.compile("\"((?:error|problem|signIn|audit|import|delivery|banner)\\.[\\w.]*\\w)\"");
    Set<String> keys = new TreeSet<>();
    for (String folder : List.of("jte", "java/dev/doorbuster/server/console")) {
      try (Stream<Path> files =
          Files.list(Programs.projectRoot().resolve("server/src/main/" + folder))) {
        for (Path file : files.toList()) {
          named
              .matcher(Files.readString(file))
              .results()
              .forEach(match -> keys.add(match.group(1)));
        }
      }
    }
    assertThat(keys).contains("error.csrf").isSubsetOf(Language.ENGLISH.messages.keySet());
  }
}
