package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Raffle;
import dev.doorbuster.Release;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.server.console.Visitor.Answer;
import dev.doorbuster.testkit.Await;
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

/** Whole events, lines and wheels, set up and run through their pages. */
class EventPagesTest {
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

  @Test
  void aPlainSalesFormShowsNothingOfTheRest() {
    Answer form = admin.get("/console/new");
    assertThat(form.html().select("details.fold"))
        .hasSize(5)
        .noneMatch(fold -> fold.hasAttr("open"));
    Answer mistaken =
        form.submit("id", "folded", "timeZone", "UTC", "limits0.id", "one", "waitlist", "true");
    assertThat(mistaken.errorAt("limits0.max")).isEqualTo("Most units: fill this in");
    assertThat(mistaken.errorAt("hold")).contains("needed for a waiting list");
    assertThat(mistaken.html().select("details[open]").eachAttr("id"))
        .containsExactly("fold-limits", "fold-line");
  }

  @Test
  void everySettingSurvivesItsFormUntouched() {
    Instant start = Instant.parse("2099-06-18T02:00:00Z");
    Settings sale =
        Settings.sale()
            .startsAt(start)
            .hold(Duration.ofMinutes(15))
            .holdMax(Duration.ofHours(1))
            .keepFor(Duration.ofDays(180))
            .waitlist(true)
            .raffle(new Raffle(start.plusSeconds(60), "Beacon 7"))
            .limits(
                List.of(
                    Limit.of("phone", 1).withTag("phone"),
                    Limit.of("device", 5).withPer("device").withDaily(true).withRefill(false)))
            .build();
    Settings draw =
        Settings.draw()
            .startsAt(start)
            .tiers(List.of("vip", "gold.1"))
            .guarantee(new Guarantee(9, "a"))
            .oddsEdits(OddsEdits.PAUSED_ONLY)
            .chancesPerDay(3)
            .build();
    ItemSpec item =
        ItemSpec.of("a", 9)
            .withTags(List.of("phone", "black"))
            .withStartsAt(start)
            .withEndsAt(start.plusSeconds(3_600))
            .withRelease(Release.of(start, Duration.ofHours(4), 3));
    site.engine.create("full-sale", sale, List.of(item));
    site.engine.create(
        "full-draw",
        draw,
        List.of(
            item.withRelease(item.release().withSecret(true))
                .withTiers(Map.of("gold.1", new BigDecimal("0.25")))));
    for (String id : List.of("full-sale", "full-draw")) {
      for (String form : List.of("/settings", "/items/a/edit")) {
        assertThat(admin.get(Links.campaign(id) + form).submit().follow().text("#done"))
            .as(id + form)
            .startsWith("Nothing changed");
      }
      admin.get("/console/new?from=" + id).submit().follow();
      Campaign copy = site.engine.campaign(id + "-copy").get();
      assertThat(copy.settings()).isEqualTo(site.engine.campaign(id).get().settings());
      assertThat(copy.items().get(0).spec())
          .isEqualTo(site.engine.campaign(id).get().items().get(0).spec());
    }
    admin.get("/console/campaigns/full-sale/settings").submit("limits0.max", "2").follow();
    assertThat(admin.get("/console/campaigns/full-sale/history").text("#history"))
        .containsPattern("Limit phone: .*Most units: 1 → .*Most units: 2");
  }

  @Test
  void aCopysSessionsMoveWithItsStart() {
    site.engine.create(
        "june",
        Settings.sale()
            .timeZone(ZoneId.of("Europe/Berlin"))
            .startsAt(Instant.parse("2020-06-18T07:00:00Z"))
            .build(),
        List.of(ItemSpec.of("a", 1).withStartsAt(Instant.parse("2020-06-19T12:00:00Z"))));
    admin.get("/console/new?from=june").submit("startsAt", "2099-11-11 09:00").follow();
    assertThat(site.engine.sale("june-copy").get().items().get(0).spec().startsAt())
        .isEqualTo("2099-11-12T13:00:00Z");
  }

  @Test
  void tenThousandItemsAreSearchedPagedAndShownAsSessions() {
    Instant start = Instant.parse("2099-06-18T10:00:00Z");
    site.engine.create(
        "large",
        Settings.sale().build(),
        IntStream.range(0, 10_000)
            .mapToObj(
                i ->
                    ItemSpec.of("i" + i, 4)
                        .withTags(List.of("shelf" + i % 100 + "x"))
                        .withStartsAt(start.plusSeconds(i % 2 * 3_600L))
                        .withRelease(i % 2 == 0 ? null : Release.of(start, Duration.ofHours(4), 2)))
            .toList());
    assertThat(admin.get("/console/campaigns/large").text("#items .pager"))
        .contains("Page 1 of 200");
    assertThat(
            admin.get("/console/campaigns/large?q=shelf7x&page=2").html().select("#items tbody tr"))
        .hasSize(50);
    Answer timeline = admin.get("/console/campaigns/large/timeline");
    assertThat(timeline.html().select("#timeline tbody tr")).hasSize(2);
    assertThat(timeline.text("#timeline"))
        .containsSubsequence(
            "2099-06-18 10:00:00", "and 4,997 more", "2099-06-18 11:00:00", "10,000 every 4 h");
    assertThat(
            admin.get("/console/campaigns/large/items/i7/remove").submit().follow().text("#done"))
        .isEqualTo("Deleted.");
    assertThat(site.engine.sale("large").availability().item("i7")).isEmpty();
  }

  @Test
  void aBasketIsOneOrderThatIsExtendedPartlyRefundedAndCancelled() {
    site.engine.create(
        "cart",
        Settings.sale().hold(Duration.ofMinutes(5)).holdMax(Duration.ofHours(1)).build(),
        List.of(ItemSpec.of("a", 10), ItemSpec.of("b", 10)));
    Sale sale = site.engine.sale("cart");
    Basket basket =
        ((BasketAccepted)
                sale.claimBasket(
                    BasketRequest.of(
                        "ana",
                        List.of(new BasketRequest.Line("a", 3), new BasketRequest.Line("b", 1)),
                        "k")))
            .basket();
    String user = Links.user("cart", "ana");
    assertThat(admin.get(user).html().select(".claims tbody tr")).hasSize(2);
    assertThat(admin.get(user).html().select(".basket, .extend")).hasSize(2);
    assertThat(link(user, ".extend").submit("hold", "30").follow().text("#done"))
        .isEqualTo("The hold was extended.");
    assertThat(link(user, ".extend").submit("hold", "90").follow().text("#done"))
        .contains("only up to");
    sale.confirmBasket(ConfirmRequest.of(basket.id()));

    Answer refund = link(user, ".refund");
    Answer otherClerks = link(user, ".refund");
    assertThat(refund.submit("quantity", "4", "reason", "Broken").text(".problem"))
        .contains("more units than");
    Answer page = refund.submit("quantity", "1", "restock", "false", "reason", "Broken").follow();
    assertThat(page.text("main"))
        .contains("1 refunded", "Partly refunded", "Written off", "Broken");
    assertThat(
            refund
                .submit("quantity", "1", "restock", "false", "reason", "Broken")
                .agree()
                .follow()
                .text("#done"))
        .contains("nothing changed");
    assertThat(otherClerks.submit("quantity", "1", "reason", "Broken").text(".question"))
        .contains("refunded after this form was opened");
    assertThat(sale.get().items()).map(Item::stock).containsExactly(9L, 10L);

    assertThat(
            link(Links.basket("cart", basket.id()), "#cancel-basket")
                .submit("reason", "Returned")
                .follow()
                .text("#basket header .state"))
        .isEqualTo("Cancelled");
    assertThat(sale.get().items()).map(Item::sold).containsOnly(0L);
  }

  @Test
  void theLineShowsWhoWaitsAndWhoWasServed() {
    site.engine.create(
        "queue",
        Settings.sale().hold(Duration.ofHours(1)).waitlist(true).build(),
        List.of(ItemSpec.of("a", 1)));
    for (String user : List.of("first", "second", "third")) {
      site.engine.sale("queue").enter(ClaimRequest.of(user, "a", "k"));
    }
    String line = "/console/campaigns/queue/line";
    assertThat(admin.get(line + "?state=served").text("#entries tbody"))
        .contains("first", "Held")
        .doesNotContain("second");
    assertThat(link(line + "?state=waiting", "#export-entries-csv").response().body())
        .contains("second", "third")
        .doesNotContain("first");
    assertThat(link("/console/users?user=third", ".entry").text("#position")).isEqualTo("2");
    link(line + "?user=second", ".entry").submit("reason", "Asked to").follow();
    assertThat(link(Links.user("queue", "third"), ".entry").text("#position")).isEqualTo("1");
  }

  @Test
  void aRaffleTakesItsPublicValueWithAConfirmation() {
    Sale sale =
        site.sale(
            "raffle",
            Settings.sale()
                .hold(Duration.ofHours(1))
                .raffle(new Raffle(Instant.now().plusSeconds(2), "Beacon 7")));
    Await.until("the close", () -> sale.get().entriesHash() != null);
    assertThat(admin.get("/console/campaigns/raffle/end").submit().text(".question"))
        .contains("Abandon it");
    Answer asked = link("/console/campaigns/raffle/line", "#draw").submit("randomness", "4 8 15");
    assertThat(asked.text(".question")).contains("4 8 15");
    assertThat(sale.get().seed()).isNull();
    assertThat(asked.agree().follow().text("#randomness")).isEqualTo("4 8 15");
    Await.until(
        "the proof",
        () ->
            link("/console/campaigns/raffle/line", "#proof")
                .response()
                .body()
                .contains(sale.get().commitment()));
  }

  @Test
  void aWheelWithNothingToWinIsPointedOutBeforeItOpens() {
    Answer asked =
        admin
            .get("/console/new?kind=draw")
            .submit("id", "blank", "timeZone", "UTC", "item0.id", "a", "item0.stock", "5");
    assertThat(asked.text(".question")).contains("Nothing can be won");
    assertThat(asked.submit("startsAt", "2099-01-01 10:00").follow().text("#nothing")).isNotEmpty();
    assertThat(
            admin
                .get("/console/campaigns/blank/items/a/edit")
                .submit("probability", "1")
                .follow()
                .text("#nothing"))
        .isEmpty();
  }

  @Test
  void theForecastFollowsOddsPaceAndTheFallback() {
    Instant start = Instant.parse("2099-01-01T00:00:00Z");
    site.engine.create(
        "week",
        Settings.draw()
            .startsAt(start)
            .endsAt(start.plus(Duration.ofDays(7)))
            .fallback("coupon")
            .build(),
        List.of(
            ItemSpec.of("phone", 7)
                .withProbability(new BigDecimal("0.1"))
                .withRelease(Release.of(start, Duration.ofDays(1), 1)),
            ItemSpec.of("mug", 250).withProbability(new BigDecimal("0.1")),
            ItemSpec.of("coupon", 10_000)));
    Answer page = admin.get("/console/campaigns/week/forecast?perDay=1000");
    assertThat(page.text("#prize-phone .day")).isEqualTo("1");
    assertThat(page.text("#prize-mug .day")).matches("[789]\\d – 1[012]\\d");
    assertThat(page.text("#prize-coupon .left")).matches("3,25\\d");
    assertThat(page.html().select("#forecast .out").eachText())
        .satisfiesExactly(
            phone -> assertThat(phone).matches("2099-01-07 00:.. – 2099-01-07 0.:.."),
            mug -> assertThat(mug).matches("2099-01-03 0.:.. – 2099-01-03 [12].:.."),
            coupon -> assertThat(coupon).isEqualTo("Lasts"));
    Campaign week = site.engine.lottery("week").get();
    assertThat(Pace.due(week, week.items().get(1), start.plus(Duration.ofHours(84))))
        .isEqualTo(125);
  }

  @Test
  void givenChancesAndCancelledWinsShowWhoAndWhy() {
    site.engine.create(
        "wheel",
        Settings.draw().chancesTotal(1).chancesPerDay(1).fallback("a").build(),
        List.of(
            ItemSpec.of("a", 9)
                .withRelease(Release.of(Instant.now().minusSeconds(60), Duration.ofDays(1), 4))));
    String user = Links.user("wheel", "bo");
    site.engine.lottery("wheel").draw(DrawRequest.of("bo", "k"));
    assertThat(admin.get("/console/campaigns/wheel").text(".due")).isEqualTo("1 / 4");

    assertThat(admin.get(user).text("#chances"))
        .as("a new day would not help")
        .isEqualTo("Chances left: 0");
    site.engine
        .lottery("wheel")
        .edit(settings -> settings.toBuilder().chancesTotal(5).build(), Note.none());
    assertThat(admin.get(user).text("#chances")).contains("the day turns at");
    admin.get(user).submit("count", "2", "reason", "Page froze").follow();
    link(user, ".cancel").submit("reason", "Staff account").follow();
    for (String page : List.of(user, "/console/campaigns/wheel/history")) {
      assertThat(admin.get(page).text("#changes"))
          .containsSubsequence(
              "bo: a × 1", "Staff account", "admin", "bo: +2", "Page froze", "admin");
    }
  }

  @Test
  void aUserIsFoundInEveryCampaignAndLiveOnesAreListedFirst() {
    for (int i = 10; i < 70; i++) {
      Sale sale = site.sale("many" + i, Settings.sale());
      sale.claim(ClaimRequest.of("regular", "a", "k"));
      if (i != 65) {
        sale.end(Note.none());
      }
    }
    assertThat(admin.get("/console/users?user=regular").html().select(".claims tbody tr"))
        .hasSize(60);
    assertThat(admin.get("/?q=many").text(".campaigns code")).startsWith("many65 ");
    assertThat(link("/?q=many", "#state-open").text(".campaigns code")).isEqualTo("many65");
  }

  private static Answer link(String page, String selector) {
    return admin.get(admin.get(page).html().expectFirst(selector).attr("href"));
  }

  @Test
  void earlierClaimsArePreviewedImportedOnceAndExportedByFilter() {
    Sale sale = site.sale("moved", Settings.sale());
    Visitor uploader = site.signIn(Site.ADMIN);
    uploader.headers.put("X-CSRF-Token", uploader.csrf());
    String path = "/console/campaigns/moved/import-claims?userColumn=Who";
    String file = "Who,item,key,quantity\nana,a,o1,2\nbo,a,o2,1\n";
    assertThat(uploader.post(path, file + "cy,a,o3,8\n").text(".problem"))
        .contains("10 units left");
    uploader.headers.put("Accept-Language", "zh");
    assertThat(uploader.post(path, file + "cy,a,o3,8\n").text(".problem"))
        .contains("第 4 行：商品 \"a\" 剩余 10 件");
    uploader.headers.remove("Accept-Language");
    assertThat(uploader.post(path, file).text("#preview"))
        .contains("New claims: 2. Already there: 0.");
    assertThat(sale.get().items().get(0).sold()).isZero();
    assertThat(uploader.post(path + "&commit", file).follow().text("#done"))
        .isEqualTo("Import complete.");
    assertThat(uploader.post(path + "&commit", file).follow().text("#done"))
        .contains("nothing changed");
    assertThat(link(Links.user("moved", "bo"), "#export-found-csv").response().body())
        .contains("o2")
        .doesNotContain("o1");
    assertThat(admin.get("/console/campaigns/moved/export?state=sold").status()).isEqualTo(400);
  }

  @Test
  void aCampaignThatLostCommitsSaysSoAndAsksBeforeItResumes() {
    Sale sale = site.sale("lost", Settings.sale());
    site.engine.restored();
    assertThat(admin.get("/console/campaigns/lost").text("#paused.bad"))
        .contains("paused itself", "restored to change 1");
    Answer asked = admin.get("/console/campaigns/lost/resume").submit();
    assertThat(sale.get().state()).isEqualTo(CampaignState.PAUSED);
    assertThat(asked.agree().follow().text("#campaign .state, #paused")).isEqualTo("Open");
  }
}
