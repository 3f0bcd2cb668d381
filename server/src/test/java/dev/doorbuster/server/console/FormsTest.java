package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.console.Visitor.Answer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes, repeats, and two people at once. */
class FormsTest {
  private static Site site;
  private static Visitor admin;

  @BeforeAll
  static void start() {
    site = new Site();
    admin = site.signIn(Site.ADMIN);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id                | two words        | Use 1 to 64 letters
          timeZone          | Mars/Olympus     | Choose a zone
          startsAt          | 2099-03-29T02:30 | Clocks in Europe/Berlin skip this time
          startsAt          | 2099-10-25 02:30 | add +02:00 for the first, or +01:00
          startsAt          | tomorrow         | Enter a real date
          startsAt          | 2099-03-01       | Enter a real date
          endsAt            | 2099-02-30 10:00 | Enter a real date
          endsAt            | 2001-01-01T00:00 | 00:00:00 has passed
          userLimit         | 0                | whole number from 1
          hold              | 1.5              | whole number from 1
          rate.window       | x                | whole number from 1
          fallback          | b                | No prize has this id
          item0.stock       | -1               | whole number from 0
          item0.probability | 0.00000001       | up to 7 decimal places
          item1.id          | a                | An earlier row
          item1.probability | 40.5             | brings the odds to 100.5%
          """)
  void aMistakeIsShownBesideItsFieldAndNothingTypedIsLost(
      String field, String value, String error) {
    Answer page =
        admin
            .get("/console/new?kind=draw")
            .submit(
                "id",
                "bad",
                "name",
                "Kept",
                "timeZone",
                "Europe/Berlin",
                "item0.id",
                "a",
                "item0.stock",
                "1",
                "item0.probability",
                "60",
                "item1.id",
                "c",
                "item1.stock",
                "1",
                field,
                value);
    assertThat(page.status()).isEqualTo(400);
    assertThat(page.errorAt(field)).contains(error);
    assertThat(page.html().getElementById("field-" + field).val()).isEqualTo(value);
    assertThat(page.html().getElementById("field-name").val()).isEqualTo("Kept");
    assertThat(admin.get("/console/campaigns/bad").status()).isEqualTo(404);
  }

  @Test
  void timesAreTypedAndShownInTheCampaignsZone() {
    Answer page =
        admin
            .get("/console/new")
            .submit(
                "id",
                "zoned",
                "timeZone",
                "Asia/Shanghai",
                "startsAt",
                "2099-06-18T20:00",
                "userLimit",
                "２")
            .follow();
    Settings settings = site.engine.sale("zoned").get().settings();
    assertThat(settings.startsAt()).isEqualTo(Instant.parse("2099-06-18T12:00:00Z"));
    assertThat(settings.userLimit()).isEqualTo(2);
    assertThat(page.text("#summary")).contains("2099-06-18 20:00:00");
    assertThat(page.text("#campaign")).contains("Scheduled", "Starts in");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, ItemFields.ROWS_MAX + 1})
  void aCopyHasTheSameSettingsAndItems(int count) {
    Settings settings =
        Settings.draw()
            .name("Wheel")
            .timeZone(ZoneId.of("Asia/Tokyo"))
            .hold(Duration.ofSeconds(90))
            .chancesTotal(0)
            .chancesPerDay(3)
            .fallback("i0")
            .stockEdits(StockEdits.PAUSED_ONLY)
            .rateLimit(Rule.of(Algorithm.TOKEN_BUCKET, 5, Duration.ofMillis(1500)).withBurst(9))
            .build();
    List<ItemSpec> items =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    ItemSpec.of("i" + i, i + 1)
                        .withUserLimit(2)
                        .withProbability(new BigDecimal("0.000000001")))
            .toList();
    site.engine.create("source" + count, settings, items);
    admin.get("/console/new?from=source" + count).submit().agree().follow();
    Campaign copy = site.engine.campaign("source" + count + "-copy").get();
    assertThat(copy.settings()).isEqualTo(settings);
    assertThat(copy.items()).map(Item::spec).isEqualTo(items);
  }

  @Test
  void aFormSentTwiceActsOnce() {
    String base = "/console/campaigns/twice";
    twice(
        "/console/new?kind=draw",
        "id",
        "twice",
        "timeZone",
        "UTC",
        "chancesTotal",
        "1",
        "sure.nothing",
        Fingerprint.of(Language.ENGLISH.text("ask.nothing")));
    twice(base + "/add-item", "id", "a", "stock", "5", "probability", "100");
    twice(base + "/items/a/edit", "name", "Mug");
    twice(base + "/settings", "name", "Wheel");
    twice(base + "/items/a/stock", "units", "3", "reason", "More");
    twice(base + "/claims?user=u", "count", "2", "reason", "Sorry");
    Lottery draw = site.engine.lottery("twice");
    Claim claim = ((Drawn) draw.draw(DrawRequest.of("u", "k"))).draw().claim();
    twice(Links.cancel(claim), "reason", "Returned");
    twice(base + "/end");

    assertThat(draw.get().items().get(0).available()).isEqualTo(8);
    assertThat(draw.events(0, 100))
        .map(Event::type)
        .containsExactlyInAnyOrder(
            "campaign.created",
            "item.added",
            "item.edited",
            "campaign.edited",
            "item.adjusted",
            "chances.given",
            "draw.made",
            "claim.confirmed",
            "claim.refunded",
            "campaign.ended");
    assertThat(admin.get(base + "/history").text("#history tr:contains(Settings edited)"))
        .contains("Name: — → Wheel")
        .doesNotContain("Time zone");
    assertThat(admin.get(base + "/history").text("#history")).contains("Name: — → Mug");
    assertThat(admin.get(base + "/delete").submit("confirm", "once").errorAt("confirm"))
        .isNotNull();
    twice(base + "/delete", "confirm", "twice");
    assertThat(admin.get(base).status()).isEqualTo(410);
  }

  private static void twice(String path, String... fields) {
    Answer form = admin.get(path);
    assertThat(form.submit(fields).follow().text("#done"))
        .as(path)
        .isNotEmpty()
        .doesNotContainIgnoringCase("nothing changed");
    assertThat(form.submit(fields).follow().text("#done"))
        .as(path)
        .containsIgnoringCase("nothing changed");
  }

  @Test
  void twoPeopleDoNotBothMakeUpAShortfall() {
    Sale sale = site.sale("short", Settings.sale());
    Answer first = admin.get("/console/campaigns/short/items/a/stock");
    Answer second = admin.get("/console/campaigns/short/items/a/stock");
    first.submit("units", "5", "reason", "Delivery").follow();
    Answer mistaken = second.submit("units", "five", "reason", "Delivery");
    assertThat(mistaken.errorAt("units")).isNotNull();
    Answer refused = mistaken.submit("units", "5");
    assertThat(refused.text(".problem")).contains("Someone changed the stock");
    assertThat(sale.get().items().get(0).stock()).isEqualTo(15);
    refused.submit().follow();
    assertThat(sale.get().items().get(0).stock()).isEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource({
    "campaigns/raced/settings, userLimit",
    "campaigns/raced/items/a/edit, userLimit",
    "limits/raced/edit, rule0.limit"
  })
  void anOldFormDoesNotUndoANewerEdit(String path, String field) {
    site.sale("raced", Settings.sale());
    site.engine
        .limits()
        .put(Policy.of("raced", Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofDays(1))));
    Answer old = admin.get("/console/" + path);
    admin.get("/console/" + path).submit(field, "7").follow();
    assertThat(old.submit(field, "8").text(".problem")).contains("Someone changed this");
    assertThat(admin.get("/console/" + path).html().getElementById("field-" + field).val())
        .isEqualTo("7");
  }

  @Test
  void aClaimPaidSinceThePageOpenedIsNotRefundedUnasked() {
    Sale sale = site.sale("paid", Settings.sale().hold(Duration.ofHours(1)));
    Claim claim = ((Granted) sale.claim(ClaimRequest.of("u", "a", "k"))).claim();
    Answer form = admin.get(Links.cancel(claim));
    sale.confirm(claim.id());
    Answer asked = form.submit().submit("reason", "No payment");
    assertThat(asked.text("main"))
        .contains("confirmed this claim in the meantime", "recorded as a refund");
    assertThat(sale.get().items().get(0).sold()).isOne();
    asked.submit().follow();
    assertThat(sale.get().items().get(0).sold()).isZero();
  }

  @Test
  void campaignsAreSearchedAndPaged() {
    for (int i = 10; i < 35; i++) {
      site.sale("p" + i, Settings.sale().name("Autumn " + i));
    }
    Answer first = admin.get("/?q=AUTUMN");
    Answer second = admin.get(first.html().expectFirst("[rel=next]").attr("href"));
    assertThat(first.html().select(".campaigns li")).hasSize(20);
    assertThat(second.text(".campaigns code")).isEqualTo("p30 p31 p32 p33 p34");
    assertThat(
            admin.get(second.html().expectFirst("[rel=prev]").attr("href")).text(".campaigns code"))
        .isEqualTo(first.text(".campaigns code"));
  }

  @Test
  void aPolicyIsMadeWatchedResetAndDeleted() {
    twice(
        "/console/new-policy",
        "id",
        "sms",
        "rule0.limit",
        "2",
        "rule0.window",
        "1",
        "rule0.windowUnit",
        "days");
    assertThat(
            admin
                .get("/console/new-policy")
                .submit("id", "sms", "rule0.limit", "9", "rule0.window", "1")
                .errorAt("id"))
        .contains("taken");
    Limiter limiter = site.engine.limits().limiter("sms");
    IntStream.range(0, 5).forEach(i -> limiter.acquire("+86 138"));

    Answer page = admin.get(Links.with("/console/limits/sms", "key", "+86 138"));
    assertThat(page.text("#allowed, #refused, .remaining")).isEqualTo("2 3 0 / 2");
    String reset = page.html().expectFirst("form:has(#reset)").attr("action");
    assertThat(admin.post(reset, "csrf=" + admin.csrf()).follow().text(".remaining"))
        .isEqualTo("2 / 2");

    twice("/console/limits/sms/edit", "mode", "shadow");
    assertThat(site.engine.limits().get("sms").orElseThrow().shadow()).isTrue();
    twice("/console/limits/sms/delete");
    assertThat(site.engine.limits().get("sms")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"sale, en", "sale, zh", "draw, en", "draw, zh"})
  void theSampleFileImports(String kind, String language) {
    Visitor visitor = site.signIn(Site.ADMIN);
    visitor.headers.putAll(Map.of("Accept-Language", language, "X-CSRF-Token", visitor.csrf()));
    visitor
        .get("/console/new?kind=" + kind)
        .submit("id", kind + language, "timeZone", "UTC", "startsAt", "2099-01-01 10:00")
        .follow();
    String file = visitor.get("/console/sample.csv?kind=" + kind).response().body();
    Answer page = visitor.post(Links.campaign(kind + language) + "/import?commit", file).follow();
    assertThat(page.html().select("[id^=item-]")).hasSize(2);
  }

  @Test
  void aCopyOfAPastCampaignNeedsNewTimes() {
    site.sale(
        "past",
        Settings.sale()
            .startsAt(Instant.parse("2020-01-01T10:00:00Z"))
            .endsAt(Instant.parse("2098-01-01T10:00:00Z")));
    Answer copy = admin.get("/console/new?from=past");
    assertThat(copy.text("#about-startsAt"))
        .isEqualTo("Choose again. The original had 2020-01-01 10:00.");
    assertThat(copy.submit().text(".question")).contains("Open it at once", "Leave it open");
    assertThat(
            copy.submit("startsAt", "2020-01-01 10:00", "endsAt", "2099-01-02 10:00")
                .text(".question"))
        .contains("has passed");
    assertThat(admin.get("/console/campaigns/past-copy").status()).isEqualTo(404);
    assertThat(
            copy.submit("startsAt", "2099-01-01 10:00", "endsAt", "2099-01-02 10:00")
                .follow()
                .text("#campaign .state"))
        .isEqualTo("Scheduled");
  }

  @Test
  void aTimeThatOccursTwiceSurvivesAnEditOfSomethingElse() {
    Instant second = Instant.parse("2099-10-25T01:30:00.250Z");
    Sale sale =
        site.sale("clocks", Settings.sale().timeZone(ZoneId.of("Europe/Berlin")).endsAt(second));
    admin.get("/console/campaigns/clocks/settings").submit("name", "Clocks").follow();
    assertThat(sale.get().settings().endsAt()).isEqualTo(second);
  }

  @Test
  void onlyAChangeOfTheSettingsMakesTheirFormStale() {
    Sale sale = site.sale("busy", Settings.sale());
    Answer form = admin.get("/console/campaigns/busy/settings");
    admin.get("/console/campaigns/busy/items/a/edit").submit("name", "Renamed").follow();
    sale.pause(Note.none());
    form.submit("userLimit", "3").follow();
    assertThat(sale.get().settings().userLimit()).isEqualTo(3);
  }

  @Test
  void aRefusedDeleteSaysWhatStillNeedsTheCampaign() {
    Sale sale = site.sale("needed", Settings.sale().hold(Duration.ofHours(1)));
    sale.claim(ClaimRequest.of("u", "a", "k").withQuantity(3));
    sale.end(Note.none());
    Answer form = admin.get("/console/campaigns/needed/delete");
    assertThat(form.text(".notice.warn")).contains("claims still hold units: 3");
    assertThat(form.submit("confirm", "needed").text(".problem"))
        .contains("still held, waiting to be confirmed: 3");
  }

  @Test
  void aPauseShowsItsReason() {
    site.sale("why", Settings.sale());
    Answer page =
        admin.get("/console/campaigns/why/pause-for").submit("reason", "Wrong price").follow();
    assertThat(page.text("#paused")).contains("Wrong price");
    assertThat(admin.get("/console/campaigns/why/history").text("#history"))
        .contains("Wrong price");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A/B 1+2", "茅台 53°", "../%2F?x#y", "a\\b;c"})
  void anItemsIdStaysTextInPagesAndLinks(String id) {
    String campaign = "wide" + Fingerprint.of(id);
    Answer page =
        admin
            .get("/console/new")
            .submit("id", campaign, "timeZone", "UTC", "item0.id", id, "item0.stock", "1")
            .follow();
    assertThat(page.text("#items code")).isEqualTo(id);
    admin
        .get(page.html().expectFirst(".adjust").attr("href"))
        .submit("units", "2", "reason", "More")
        .follow();
    admin.get(page.html().expectFirst(".edit").attr("href")).submit("name", "Named").follow();
    assertThat(site.engine.sale(campaign).get().items())
        .map(Item::spec)
        .containsExactly(ItemSpec.of(id, 3).withName("Named"));
  }

  @Test
  void aKeyIsShownUnderEachRuleAndShadowModeHidesNothing() {
    Rule bucket =
        Rule.of(Algorithm.TOKEN_BUCKET, 5, Duration.ofDays(1)).withBurst(20).named("bucket");
    Rule week = Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofDays(7)).named("week");
    site.engine.limits().put(Policy.builder("two").rule(bucket).rule(week).shadow(true).build());
    assertThat(admin.get("/console/limits/two?key=k").text("#key .state, .remaining"))
        .isEqualTo("Would pass 20 / 20 1 / 1");
    site.engine.limits().limiter("two").acquire("k");
    Answer page = admin.get("/console/limits/two?key=k");
    assertThat(page.text("#key .state")).startsWith("Over the limit");
    assertThat(page.text(".reset")).matches("04:4\\d:\\d\\d (7d 00:00|6d 23:5\\d):\\d\\d");
  }

  @Test
  void anEditThatDropsCountsSaysSoFirst() {
    site.engine
        .limits()
        .put(Policy.of("counted", Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofDays(1))));
    Limiter limiter = site.engine.limits().limiter("counted");
    limiter.acquire("k");
    Answer form = admin.get("/console/limits/counted/edit");
    assertThat(form.text("#effects")).contains("forgotten at the old window's end");
    assertThat(form.submit("rule0.name", "other").text(".question")).contains("renamed or removed");
    Answer asked = form.submit("rule0.algorithm", "sliding_log");
    assertThat(asked.text(".question")).contains("counts are dropped");
    assertThat(limiter.peek("k").allowed()).isFalse();
    asked.agree().follow();
    assertThat(limiter.peek("k").allowed()).isTrue();
  }

  @Test
  void errorsFromTheEngineAndFromAnImportAreInChineseToo() {
    site.sale("chinese", Settings.sale());
    Visitor visitor = site.signIn(Site.ADMIN);
    visitor.headers.putAll(Map.of("Accept-Language", "zh", "X-CSRF-Token", visitor.csrf()));
    assertThat(
            visitor
                .get("/console/campaigns/chinese/delete")
                .submit("confirm", "chinese")
                .text(".problem"))
        .contains("只有已结束的活动才能删除");
    assertThat(
            visitor
                .post("/console/campaigns/chinese/import", "id,stock\nb,1.5\n")
                .text(".problem li"))
        .isEqualTo("第 2 行：库存：\"1.5\" 不是整数");
  }
}
