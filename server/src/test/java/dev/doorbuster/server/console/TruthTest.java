package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Release;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.server.console.Visitor.Answer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pages say what is so, in the operator's words and units. */
class TruthTest {
  private static final Duration DAY = Duration.ofDays(1);

  private static Site site;
  private static Visitor admin;
  private static Visitor chinese;

  @BeforeAll
  static void start() {
    site = new Site();
    admin = site.signIn(Site.ADMIN);
    chinese = site.signIn(Site.ADMIN);
    chinese.headers.put("Accept-Language", "zh");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void pacedUnitsAreToComeOnlyBeforeTheEnd() {
    Instant now = Instant.now();
    site.engine.create(
        "paced",
        Settings.draw().endsAt(now.plus(Duration.ofHours(60))).fallback("mug").build(),
        List.of(
            ItemSpec.of("mug", 8).withRelease(Release.of(now.minusSeconds(60), DAY, 1)),
            ItemSpec.of("phone", 1).withRelease(Release.of(now.plus(DAY), DAY, 1))));

    Answer page = admin.get("/console/campaigns/paced");

    assertThat(page.text("#item-mug")).contains("2 to come", "5 not released before the end");
    assertThat(page.text("#item-phone .tag")).isEqualTo("Waiting for its release");
    Answer restock = admin.get("/console/campaigns/paced/items/mug/stock");
    assertThat(restock.text("#paced")).contains("1 every 1 d", "at most 3");
    assertThat(restock.submit("units", "4", "reason", "More").follow().text("#done"))
        .contains("wait for their release");
  }

  @Test
  void aWheelSaysWhenAllIsWonAndWhenItIsOver() {
    site.engine.create(
        "won",
        Settings.draw().chancesTotal(500).build(),
        List.of(ItemSpec.of("a", 1).withProbability(BigDecimal.ONE)));
    Lottery wheel = site.engine.lottery("won");
    assertThat(admin.get("/console/campaigns/won").text("#nothing")).isEmpty();
    IntStream.range(0, 21).forEach(i -> wheel.drawBatch(DrawRequest.of("keen", "k" + i), 10));

    assertThat(admin.get("/console/campaigns/won").text("#nothing, #item-a .tag"))
        .contains("Nothing can be won any more", "All won");
    Answer first = admin.get("/console/users?user=keen");
    assertThat(first.text(".foot")).startsWith("Draws 1 to 200 are on this page");
    assertThat(follow(first, "[rel=next]").text(".foot")).startsWith("Draws 201 to 210");
    for (String form : List.of(".cancel", ".refund")) {
      assertThat(follow(first, form).text("main form.form"))
          .doesNotContain("payment", "money", "Refund");
    }

    wheel.end(Note.none());
    assertThat(admin.get(Links.user("won", "keen")).text("#chances"))
        .isEqualTo("The draw has ended");
  }

  @Test
  void someoneWhoWasOnlyGivenChancesIsFound() {
    site.engine.create("gifts", Settings.draw().chancesTotal(0).build(), List.of());
    site.engine.lottery("gifts").giveChances("gifted", 2, "k", Note.none());

    Answer found = admin.get("/console/users?user=gifted");

    assertThat(found.text("main")).contains("Was given chances").doesNotContain("has no claims");
    assertThat(follow(found, ".open-user").text("#chances")).contains("2");
  }

  @Test
  void anImportIsOneRowOfTheHistory() {
    Sale sale = site.sale("imported", Settings.sale());
    IntStream.range(0, 60)
        .forEach(
            i ->
                sale.adjust(
                    AdjustmentRequest.delta("a", 1, "k" + i).withNote(Note.because("r" + i))));
    sale.addItems(
        IntStream.range(0, 2_000).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList(), Note.none());

    Answer first = admin.get("/console/campaigns/imported/history");

    List<String> rows = new ArrayList<>(first.html().select("#history tbody th").eachText());
    assertThat(rows).hasSize(ListPage.ROWS_MAX);
    assertThat(rows.get(0)).startsWith("Item added × 2,000 i0, i1, i2 and 1,997 more");
    rows.addAll(follow(first, "[rel=next]").html().select("#history tbody th").eachText());
    assertThat(rows).hasSize(62).doesNotHaveDuplicates();
    assertThat(follow(first, ".each").text("#history tbody th")).startsWith("Item added i1999");
  }

  @Test
  void theHistoryHasEachImportOfClaimsOnceAndNoChangeToTheSameStock() {
    site.engine.create("moved", Settings.sale().build(), List.of(ItemSpec.of("a", 900)));
    Sale sale = site.engine.sale("moved");
    for (int claims : List.of(600, 603)) {
      sale.importClaims(
          IntStream.range(0, claims)
              .mapToObj(i -> ImportedClaim.of(i, "u" + i, "a", "k", 1))
              .toList(),
          Note.because("Old shop").by("Mei"));
    }
    sale.adjust(AdjustmentRequest.compareAndSet("a", 900, 900, "sync"));
    long version = sale.get().version();

    admin
        .get("/console/campaigns/moved/items/a/stock")
        .submit("change", "set", "units", "900", "reason", "Counted")
        .follow();

    assertThat(sale.get().version()).isEqualTo(version);
    assertThat(
            admin
                .get("/console/campaigns/moved/history")
                .html()
                .select("#history tbody tr")
                .eachText())
        .satisfiesExactly(
            second -> assertThat(second).contains("imported × 3 ", "Old shop", "Mei"),
            first -> assertThat(first).contains("imported × 600 "),
            created -> assertThat(created).contains("created"));
  }

  @ParameterizedTest
  @CsvSource({"claims, b, has no item", "line, b, has no item", "claims, Black phone, Its id is a"})
  void aMistypedItemIsAMistakeBesideItsFilter(String tab, String typed, String error) {
    site.engine.create(
        "filtered",
        Settings.sale().hold(DAY).waitlist(true).build(),
        List.of(ItemSpec.of("a", 1).withName("Black Phone")));

    Answer page = admin.get(Links.with("/console/campaigns/filtered/" + tab, "item", typed));

    assertThat(page.errorAt("item")).contains(error);
  }

  @Test
  void aWrongAddressIsAPageForABrowserAndJsonForAProgram() {
    Visitor visitor = new Visitor(site.url);
    assertThat(visitor.get("/nope").header("Content-Type")).contains("json");

    visitor.headers.put("Accept", "text/html,*/*");

    Answer page = visitor.get("/nope");
    assertThat(page.status()).isEqualTo(404);
    assertThat(page.text("h1")).isEqualTo("There is no such page.");
    assertThat(page.header("Content-Security-Policy")).isNotNull();
    assertThat(visitor.get("/v1/nope").header("Content-Type")).contains("json");
  }

  @Test
  void theLogHasPoliciesAndKeysInWords() {
    admin
        .get("/console/new-policy")
        .submit("id", "sms", "rule0.limit", "5", "rule0.window", "1", "rule0.windowUnit", "hours")
        .follow();
    admin
        .get("/console/new-key")
        .submit("name", "k", "role", "support", "timeZone", "UTC", "expiresAt", "2099-01-01 10:00");

    assertThat(admin.get("/console/log").text("#log"))
        .contains(
            "Rule 1: 5 an hour · Fixed window", "Role: Support", "Expires: 2099-01-01 10:00:00")
        .doesNotContain("{");
    assertThat(chinese.get("/console/log").text("#log")).contains("每小时 5 次", "客服");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          new                   | id=x;timeZone=UTC;hold=1;raffle.source=Beacon | Entries close: fill this in | 报名截止：未填写
          new                   | id=x;timeZone=UTC;hold=400;holdUnit=days      | 400 d | 400 天
          campaigns/w/add-item  | id=b;stock=1;probability=0,7                  | add up to 100.4% | 合计为 100.4%
          campaigns/w/add-item  | id=b;stock=1;probability=1,000                | such as 0.7 | 例如 0.7
          campaigns/w/add-item  | id=b;stock=1;startsAt=2099-06-18 20:00;endsAt=2099-06-18 19:00 | 2099-06-18 19:00:00 | 2099-06-18 20:00:00
          campaigns/w/items/a/remove | reason=x | is the fallback | 保底奖
          """)
  void anErrorIsInTheWordsAndUnitsOfTheForm(
      String form, String typed, String inEnglish, String inChinese) {
    site.engine.create(
        "w",
        Settings.draw().timeZone(ZoneId.of("Europe/Berlin")).fallback("a").build(),
        List.of(ItemSpec.of("a", 1), ItemSpec.of("c", 1).withProbability(new BigDecimal("0.997"))));

    for (Visitor visitor : List.of(admin, chinese)) {
      assertThat(
              visitor.get("/console/" + form).submit(typed.split("[;=]")).text(".problem, .error"))
          .contains(visitor == admin ? inEnglish : inChinese)
          .doesNotContainPattern("[a-z][A-Z]|PT\\d|\\dZ|Something");
    }
  }

  private static Answer follow(Answer page, String link) {
    return admin.get(page.html().expectFirst(link).attr("href"));
  }
}
