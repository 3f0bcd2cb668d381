package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Scratch;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Slips, old tabs and lost sessions, in a real browser. */
@Tag("slow")
class PressureTest {
  private static Browser browser;
  private static Site site;

  @BeforeAll
  static void start() {
    site = new Site();
    browser = new Browser();
    browser.resize(1280, 900);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
    site.close();
  }

  @BeforeEach
  void signIn() {
    browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    browser.driver.get(site.node.consoleLink());
  }

  @AfterEach
  void noPageHadAnError() {
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void aHalfTypedTimeIsRefusedAndTheCalendarCompletesIt() {
    open("/console/new");
    browser.type("id", "half");
    browser.type("timeZone", "Asia/Shanghai");
    browser.type("startsAt", "2099-06-18");
    browser.type("endsAt", "2099-02-30 10:00");
    browser.go("#submit");
    browser.sees("#about-startsAt", "Enter a real date and a time");
    browser.sees("#about-endsAt", "Enter a real date and a time");
    assertThat(value("startsAt")).isEqualTo("2099-06-18");
    browser.run(
        "arguments[0].value = '2099-06-18T20:00'; arguments[0].dispatchEvent(new Event('input', {bubbles: true}))",
        browser.find("#field-startsAt + .picker input"));
    browser.type("endsAt", "2099-06-19 10:00");
    browser.go("#submit");
    assertThat(site.engine.sale("half").get().settings().startsAt())
        .isEqualTo("2099-06-18T12:00:00Z");

    browser.reads("#done", "Created.");
    browser.driver.navigate().refresh();
    assertThat(browser.text("#done")).isNull();
  }

  @Test
  void anEndInThePastIsRefused() {
    Sale sale = site.sale("slip", Settings.sale());
    open("/console/campaigns/slip/settings");
    browser.type("endsAt", "2020-01-01 10:00");
    browser.go("#submit");
    browser.sees("main", "has passed. To end a campaign now, use End");
    assertThat(sale.get().state()).isEqualTo(CampaignState.OPEN);
  }

  @Test
  void whatWasTypedSurvivesAChangeOfLanguageAndTheEndOfTheSession() {
    open("/console/new?kind=draw");
    browser.type("id", "two words");
    browser.type("item0.id", "a");
    browser.type("item0.stock", "1");
    browser.type("item0.probability", "10");
    browser.find("#add-row").click();
    browser.type("item1.id", "b");
    browser.type("item1.stock", "2");
    browser.go("#language");
    browser.reads("h1", "新建抽奖");
    assertThat(value("item1.stock")).isEqualTo("2");
    browser.go("#submit");
    browser.go("#language");
    browser.reads("h1", "New draw");
    assertThat(value("id")).isEqualTo("two words");

    browser.type("id", "kept");
    browser.driver.manage().deleteCookieNamed(Sessions.COOKIE);
    browser.go("#submit");
    browser.type("token", "wrong");
    browser.go("#submit");
    browser.go("#language");
    browser.type("token", Site.ADMIN);
    browser.go("#submit");
    browser.go("#submit");
    assertThat(site.engine.lottery("kept").get().items()).map(Item::id).containsExactly("a", "b");
    open("/console/new?kind=draw");
    assertThat(value("id")).isEmpty();
  }

  @Test
  void aRestoredFormIsAsStaleAsItWas() {
    Sale sale = site.sale("old", Settings.sale());
    open("/console/campaigns/old/items/a/stock");
    browser.type("units", "5");
    browser.type("reason", "Delivery");
    sale.adjust(AdjustmentRequest.delta("a", 5, "k"));
    signInAgainElsewhere();
    browser.go("#submit");
    browser.sees("h1", "out of date");
    browser.go("#back");
    assertThat(value("reason")).isEqualTo("Delivery");
    browser.go("#submit");
    browser.sees(".problem", "Someone changed the stock");
    assertThat(sale.get().items().get(0).stock()).isEqualTo(15);
  }

  @Test
  void anOldTabSignsOut() {
    signInAgainElsewhere();
    browser.go(".who button");
    browser.reads("h1", "Sign in");
    assertThat(browser.driver.manage().getCookieNamed(Sessions.COOKIE)).isNull();
  }

  @Test
  void anOpenPageSaysThatItsCampaignWasDeleted() {
    Sale sale = site.sale("going", Settings.sale());
    open("/console/campaigns/going");
    sale.end(Note.none());
    sale.delete();
    browser.reads("h1", "This campaign was deleted.");
    browser.find("#offline[hidden]");
  }

  private static void signInAgainElsewhere() {
    browser.run("return fetch(arguments[0]).then(() => null)", site.node.consoleLink());
  }

  private static void open(String path) {
    browser.driver.get(site.url + path);
  }

  private static String value(String field) {
    return browser.find("[name='" + field + "']").getDomProperty("value");
  }

  @Test
  void aShopsExportIsImportedWithAChoiceOfColumnsAndEncoding() throws IOException {
    Sale sale = site.sale("export", Settings.sale());
    StringBuilder rows = new StringBuilder("Ref,Label,Shelf,Colour\n");
    for (int i = 1; i <= 60; i++) {
      rows.append("A/").append(i).append(",茅台,").append(i <= 25 ? "" : i).append(",red\n");
    }
    Path file =
        Files.write(
            Scratch.folder("upload").resolve("export.csv"),
            rows.toString().getBytes(Charset.forName("GB18030")));
    open("/console/campaigns/export/import");
    browser.find("#file").sendKeys(file.toString());
    choose("encoding", "GB18030");
    choose("idColumn", "Ref");
    choose("stockColumn", "Shelf");
    choose("nameColumn", "Label");
    browser.sees("#preview", "Rows: 35");
    assertThat(browser.text("#preview"))
        .containsSubsequence(
            "Columns not used: Colour",
            "no stock figure: 25",
            "A/1",
            "Left out",
            "30 more",
            "茅台",
            "A/60")
        .doesNotContain("Column:", "skipBlankStock");
    browser.find("#field-reason").sendKeys("New range");
    browser.go("#commit");
    assertThat(sale.get().items())
        .hasSize(36)
        .map(Item::spec)
        .contains(ItemSpec.of("A/60", 60).withName("茅台"));
    assertThat(site.engine.campaign("export").history(Query.all()).items().get(0).note().reason())
        .isEqualTo("New range");
  }

  /** Waits for the preview that the choice brings, in which the server has marked it. */
  private static void choose(String field, String value) {
    String option = "[name=" + field + "] [value='" + value + "']";
    browser.find(option).click();
    browser.find(option + "[selected]");
  }
}
