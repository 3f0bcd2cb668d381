package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Release;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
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
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A save that opens, closes or forgets something asks first, and no other save does. */
class ConsequencesTest {
  private static final Instant PAST = Instant.parse("2020-01-01T00:00:00Z");
  private static final Instant FUTURE = Instant.parse("2099-01-01T00:00:00Z");
  private static final Duration DAY = Duration.ofDays(1);
  private static final AtomicInteger IDS = new AtomicInteger();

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
          scheduled | settings         | startsAt=                       | has no start. Open it at once
          scheduled | settings         | startsAt=2098-12-31 10:00       | Leave the times and releases of these where they are: later, over, paced
          scheduled | settings         | timeZone=Asia/Tokyo             | Leave the times and releases
          plain     | settings         | startsAt=2021-01-01 10:00       | has passed. Open the campaign
          scheduled | items/later/edit | startsAt=                       | only while the campaign is open
          plainOpen | settings         | startsAt=2098-01-01 10:00       | Stop it until then
          open      | items/later/edit | startsAt=                       | on sale at once, as their own start is blank or has passed: later
          open      | items/later/edit | startsAt=2021-01-01 10:00       | on sale at once
          open      | items/over/edit  | endsAt=                         | on sale at once
          open      | add-item         | id=n;stock=1;startsAt=2021-01-01 10:00 | on sale at once
          open      | items/a/edit     | endsAt=2021-01-01 10:00         | Close at once
          open      | items/a/edit     | startsAt=2098-01-01 10:00       | Take off sale
          open      | items/paced/edit | release.from=2021-01-01 10:00   | Release 50 units at once
          open      | items/paced/edit | release.from=;release.every=;release.units= | Release 50 units at once
          open      | add-item         | id=n;stock=9;release.from=2021-01-01 10:00;release.every=1;release.units=1 | Release 9 units
          open      | items/a/edit     | release.from=2098-01-01 10:00;release.every=1;release.units=1 | wait for their release
          open      | settings         | limits0.id=renamed              | limit one is renamed or removed
          open      | settings         | limits0.id=;limits0.max=        | limit one is renamed or removed
          open      | settings         | rate.algorithm=sliding_log      | starts from zero
          open      | settings         | limits1.id=p;limits1.max=1;limits1.by=identity;limits1.per=person | "identities": {"person"
          """)
  void aHarmfulSaveWaitsForItsTick(String state, String form, String typed, String warning) {
    Sale sale = event(state);
    long version = sale.get().version();

    Answer asked = send(sale, form, typed);

    assertThat(asked.html().select(".question").eachText())
        .singleElement()
        .asString()
        .contains(warning);
    assertThat(asked.submit().status()).as("with no tick").isEqualTo(400);
    assertThat(sale.get().version()).isEqualTo(version);
    asked.agree().follow();
    assertThat(sale.get().version()).isGreaterThan(version);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scheduled | items/a/edit     | startsAt=2099-02-01 10:00
          scheduled | items/a/edit     | release.from=2099-02-01 10:00;release.every=1;release.units=1
          scheduled | settings         | limits0.id=renamed
          open      | settings         | name=Other;limits0.max=2;rate.limit=9
          open      | settings         | limits1.id=p;limits1.max=1;limits1.per=typed-then-hidden
          open      | add-item         | id=n;stock=1
          open      | items/later/edit | startsAt=2098-01-01 10:00
          open      | items/over/edit  | name=Other
          open      | items/paced/edit | release.units=20
          open      | items/paced/stock | units=5;reason=More
          """)
  void aHarmlessSaveAsksNothing(String state, String form, String typed) {
    assertThat(send(event(state), form, typed).status()).isEqualTo(303);
  }

  private static Sale event(String state) {
    String id = "event" + IDS.incrementAndGet();
    boolean open = state.matches("open|plainOpen");
    if (state.startsWith("plain")) {
      return site.sale(id, Settings.sale().startsAt(open ? PAST : FUTURE));
    }
    site.engine.create(
        id,
        Settings.sale()
            .startsAt(open ? PAST : FUTURE)
            .limits(List.of(Limit.of("one", 1)))
            .rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 5, DAY))
            .build(),
        List.of(
            ItemSpec.of("a", 10),
            ItemSpec.of("later", 10).withStartsAt(FUTURE.plus(DAY)),
            ItemSpec.of("over", 10).withEndsAt((open ? PAST : FUTURE).plus(DAY)),
            ItemSpec.of("paced", 50).withRelease(Release.of(FUTURE, DAY, 5))));
    return site.engine.sale(id);
  }

  private static Answer send(CampaignHandle campaign, String form, String typed) {
    return admin.get(Links.campaign(campaign.id()) + "/" + form).submit(typed.split("[;=]", -1));
  }

  @Test
  void aCopyOfASaleWithNoStartAsksBeforeItOpens() {
    site.sale("startless", Settings.sale());

    Answer asked = admin.get("/console/new?from=startless").submit();

    assertThat(asked.text(".question")).contains("Open it at once");
    assertThat(asked.agree().follow().text("#campaign .state")).isEqualTo("Open");
  }

  @ParameterizedTest
  @CsvSource({"moved, 2099-11-11T21:00:00Z", "same_hour, 2099-11-11T10:00:00Z"})
  void aCopyAtAnotherHourTakesItsSessionsAlong(String choice, Instant session) {
    site.engine.create(
        "morning",
        Settings.sale()
            .timeZone(ZoneId.of("Europe/Berlin"))
            .startsAt(Instant.parse("2020-06-18T07:00:00Z"))
            .build(),
        List.of(ItemSpec.of("a", 1).withStartsAt(Instant.parse("2020-06-18T09:00:00Z"))));

    admin
        .get("/console/new?from=morning")
        .submit("id", choice, "startsAt", "2099-11-11 20:00", "itemTimes", choice)
        .follow();

    assertThat(site.engine.sale(choice).get().items().get(0).spec().startsAt()).isEqualTo(session);
  }

  @ParameterizedTest
  @CsvSource({"rule0.algorithm=sliding_log, 1 a day", "rule0.limit=;rule0.window=, 1 a day"})
  void anUnnamedRuleThatLosesItsCountsIsAskedAbout(String typed, String rule) {
    String id = "unnamed" + IDS.incrementAndGet();
    site.engine
        .limits()
        .put(
            Policy.of(
                id,
                Rule.of(Algorithm.FIXED_WINDOW, 1, DAY),
                Rule.of(Algorithm.FIXED_WINDOW, 100, DAY.multipliedBy(7))));
    Limiter limiter = site.engine.limits().limiter(id);
    limiter.acquire("k");

    Answer asked = admin.get(Links.policy(id) + "/edit").submit(typed.split("[;=]", -1));

    assertThat(asked.html().select(".question").eachText())
        .singleElement()
        .asString()
        .contains(rule);
    assertThat(limiter.peek("k").allowed()).isFalse();
    asked.agree().follow();
    assertThat(limiter.peek("k").allowed()).isTrue();
  }

  @Test
  void anOldResumeFormDoesNotUndoANewerPause() {
    Sale sale = site.sale("recall", Settings.sale());
    sale.pause(Note.because("Lunch"));
    Answer old = admin.get("/console/campaigns/recall/resume");
    sale.resume(Note.none());
    sale.pause(Note.because("Product recall").by("Mei"));

    Answer refused = old.submit("reason", "Back from lunch");

    assertThat(refused.text("#paused")).contains("Product recall", "Mei");
    assertThat(sale.get().state()).isEqualTo(CampaignState.PAUSED);
    refused.submit("reason", "Recall lifted").follow();
    assertThat(admin.get("/console/campaigns/recall/history").text("#history"))
        .containsSubsequence("Resumed", "Recall lifted");
  }

  @Test
  void endingAsksWhileEntriesWait() {
    Sale sale = site.sale("queued", Settings.sale().hold(DAY).waitlist(true));
    sale.claim(ClaimRequest.of("first", "a", "k").withQuantity(10));
    Answer form = admin.get("/console/campaigns/queued/end");
    sale.enter(ClaimRequest.of("second", "a", "k"));

    assertThat(form.submit().text(".question")).contains("lapse");
    assertThat(sale.get().state()).isEqualTo(CampaignState.OPEN);
  }

  @ParameterizedTest
  @CsvSource({
    "items/a/edit, probability=0",
    "items/a/stock, change=set;units=0;reason=Gone",
    "items/a/remove, reason=Gone"
  })
  void takingTheLastPrizeFromAnOpenWheelIsAskedAbout(String form, String typed) {
    String id = "wheel" + IDS.incrementAndGet();
    site.engine.create(
        id, Settings.draw().build(), List.of(ItemSpec.of("a", 1).withProbability(BigDecimal.ONE)));

    assertThat(send(site.engine.lottery(id), form, typed).text(".question"))
        .contains("Nothing can be won");
  }

  @Test
  void aKeyIsNotSpentOnACampaignsNameOrATypo() {
    site.sale("summer", Settings.sale().name("Summer Sale"));
    Answer form = admin.get("/console/new-key");

    assertThat(form.submit("name", "agency", "campaigns", "summer sale").errorAt("campaigns"))
        .contains("Its id is summer");
    Answer asked = form.submit("name", "agency", "campaigns", "summer, sumer");
    assertThat(asked.text(".question")).contains("sumer").doesNotContain("summer");
    assertThat(site.engine.keys().list(Query.all()).items()).isEmpty();
    assertThat(asked.agree().text("#secret")).isNotEmpty();
  }

  @Test
  void aPostponedSaleIsRefusedUntilItsItemsMoveAlong() {
    Sale sale = event("scheduled");

    Answer refused = send(sale, "settings", "startsAt=2099-01-08 00:00");

    assertThat(refused.text("#about-startsAt")).contains("later", "over", "paced");
    assertThat(refused.text(".question")).as("what cannot be is not asked about").isEmpty();
    refused.submit("shiftItems", "true").follow();
    assertThat(sale.get().items().get(1).spec().startsAt())
        .isEqualTo(FUTURE.plus(DAY.multipliedBy(8)));
  }

  @Test
  void aCorrectedZoneTakesTheSessionsOfASaleWithNoStartAlong() {
    Sale sale = site.sale("zone", Settings.sale());
    sale.addItems(List.of(ItemSpec.of("b", 1).withStartsAt(FUTURE)), Note.none());

    Answer asked = send(sale, "settings", "timeZone=Asia/Tokyo");

    assertThat(asked.text(".question")).contains("where they are: b.");
    asked.submit("shiftItems", "true").follow();
    assertThat(sale.get().items().get(1).spec().startsAt())
        .isEqualTo(FUTURE.minus(Duration.ofHours(9)));
  }
}
