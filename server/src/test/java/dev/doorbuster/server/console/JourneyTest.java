package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Raffle;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Scratch;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** What an operator does, in a real browser. */
@Tag("slow")
class JourneyTest {
  private static final String SCRIPT = "<script>window.ran=1</script><img src=x onerror=ran=1>\"'";

  private static Browser browser;
  private Site site;

  @BeforeAll
  static void openBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void startSite() {
    site = new Site();
    browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    browser.resize(1280, 900);
    browser.prefer("light");
  }

  @AfterEach
  void noPageHadAnError() {
    browser.driver.get("about:blank");
    site.close();
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void aSaleFromSignInToExport() throws IOException {
    signIn(Site.ADMIN);
    browser.go("#first");
    browser.type("name", "618 手机");
    browser.type("id", "618 phone");
    browser.type("item0.id", "case");
    browser.type("item0.stock", "5");
    browser.type("userLimit", "1");
    browser.type("hold", "15");
    browser.go("#submit");
    assertThat(browser.driver.switchTo().activeElement().getDomAttribute("name")).isEqualTo("id");
    browser.sees("#about-id", "Use 1 to 64 letters");
    browser.type("id", "phones");
    browser.go("#submit");
    browser.reads("h1", "618 手机");

    browser.go("#import");
    choose("id,stock\nblack,20\nwhite,\n".getBytes(UTF_8));
    browser.sees("#preview", "row 3");
    choose("编号,名称,库存,备注\r\nblack,黑色,20,这是今年的新款手机，数量有限\r\n".getBytes(Charset.forName("GB18030")));
    browser.sees("#preview", "New items: 1, with 20 units");
    browser.sees("#preview", "Columns not used: 备注");
    assertThat(site.engine.sale("phones").get().items()).hasSize(1);
    browser.go("#commit");
    browser.sees("#item-black", "黑色");
    browser.reads("#available", "25");

    browser.find("#chart-refusals[data-peak]");
    assertThat(buy(60, "early")).isEqualTo(20);
    browser.reads("#held", "20");
    browser.reads("#item-black .available", "0");
    browser.sees("#chart-refusals .legend", "Sold out");
    browser.find("#chart-grants[data-peak]:not([data-peak='0'])");
    browser.find("#chart-latency[data-peak]:not([data-peak='0'])");

    browser.go("#pause");
    restock("black", "10");
    assertThat(buy(5, "paused")).isZero();
    browser.go("#resume");
    browser.go("#submit");
    assertThat(site.crowd("phones/claims", 1, i -> JsonObject.of("user", "=2+3", "item", "black")))
        .isOne();
    browser.reads("#item-black .available", "9");

    findUser("=2+3");
    browser.sees(".claims", "黑色");
    browser.go(".cancel");
    browser.type("reason", "Asked by phone");
    browser.go("#submit");
    browser.reads(".claims .state", "Cancelled");

    browser.go("#tab-history");
    assertThat(browser.text("#history"))
        .containsSubsequence(
            "Resumed", "黑色: 20 → 30", "Second delivery", "Operator", "Paused", "Campaign created");
    browser.go("#tab-audit");
    browser.go("#run");
    browser.sees("#verdict", "The ledger balances");

    assertThat(Files.readAllLines(export("phones", "csv"))).hasSize(22);
    assertThat(Files.readAllLines(export("phones", "jsonl"))).hasSize(21);
    try (ReadableWorkbook book = new ReadableWorkbook(export("phones", "xlsx").toFile())) {
      assertThat(book.getFirstSheet().read()).hasSize(22);
    }
  }

  @Test
  void codesFromTheSuppliersFileToSupport() {
    Sale sale = site.sale("cards", Settings.sale());
    signIn(Site.ADMIN);
    browser.driver.get(site.url + "/console/campaigns/cards/add-item");
    browser.type("id", "card");
    browser.find("#field-codes [value=true]").click();
    browser.go("#submit");
    browser.go("#item-card .codes");
    choose("Kortnummer\nA1\nB2\nC3\nA1\n".getBytes(UTF_8));
    browser.sees("#preview", "may be a title");
    browser.find("#field-header [value=true]").click();
    browser.sees("#preview", "Codes in the file: 4");
    browser.find("#commit").click();
    browser.reads("#loaded", "Codes added: 3. Duplicates passed over: 1.");
    sale.claim(ClaimRequest.of("ann", "card", "k"));
    browser.sees("#codes-left", "Unused: 2.");

    browser.go("#withdraw");
    browser.type("codes", "A1\nC3");
    browser.type("reason", "Recalled");
    browser.go("#submit");
    browser.sees("#withdrawn", "1 of 2");
    browser.reads("pre.codes", "C3");

    browser.driver.get(site.url + "/console/campaigns/cards/claims");
    browser.go(".claims .codes");
    assertThat(browser.text("main")).doesNotContain("A1");
    browser.go("#submit");
    browser.reads("pre.codes", "A1");
    browser.driver.get(site.url + "/console/log");
    browser.sees("main", "Codes shown");
  }

  @Test
  void aDrawFromSignInToProof() throws IOException {
    signIn(Site.ADMIN);
    browser.go("#new-draw");
    browser.type("id", "wheel");
    browser.type("item0.id", "phone");
    browser.type("item0.stock", "1");
    browser.type("item0.probability", "0.05");
    browser.find("#add-row").click();
    browser.type("item1.id", "coupon");
    browser.type("item1.stock", "1,000");
    browser.type("chancesTotal", "1");
    browser.type("fallback", "coupon");
    browser.go("#submit");
    browser.go("#import");
    choose("id;stock;probability\nmug;100;25%\n".getBytes(UTF_8));
    browser.go("#commit");
    browser.reads("#item-mug .odds-set", "25%");
    browser.reads("#item-coupon .odds-set", "74.95%");
    String commitment = browser.text("#commitment");

    browser.find("#chart-refusals[data-peak]");
    assertThat(site.crowd("wheel/draws", 60, i -> JsonObject.of("user", "u" + i % 20)))
        .isEqualTo(20);
    browser.reads("#draws", "20");
    long mugs = site.engine.lottery("wheel").get().items().get(2).claims();
    browser.reads("#item-mug .odds-seen", mugs * 5 + "%");
    browser.sees("#chart-refusals .legend", "No chances");

    browser.go("#pause");
    restock("mug", "50");
    browser.go("#resume");
    browser.go("#submit");
    browser.reads("#item-mug .available", Long.toString(150 - mugs));

    findUser("u7");
    browser.go(".open-user");
    browser.reads("#chances", "Chances left: 0");
    browser.type("count", "2");
    browser.type("reason", "Shared the page");
    browser.go("#submit");
    browser.reads("#chances", "Chances left: 2");
    assertThat(Files.readAllLines(export("wheel", "jsonl"))).hasSize(20);

    browser.go("#end");
    assertThat(site.engine.lottery("wheel").get().state()).isEqualTo(CampaignState.OPEN);
    browser.go("#submit");
    browser.reads("#seed", site.engine.lottery("wheel").get().seed());
    Proof proof = Proof.verify(browser.download("#proof", "wheel-proof.jsonl"));
    assertThat(proof.valid()).as(proof.summary()).isTrue();
    assertThat(proof.commitment()).isEqualTo(commitment);
    assertThat(proof.draws()).isEqualTo(20);
  }

  @Test
  void markupStaysTextWhenAScriptPutsItOnThePage() {
    Sale sale = site.sale("s", Settings.sale());
    open("/console/campaigns/s");
    sale.edit(settings -> settings.toBuilder().name(SCRIPT).build(), Note.none());
    browser.reads("h1", SCRIPT);
    assertNoMarkup();

    browser.go("#import");
    choose(("id\tname\tstock\nb\t" + SCRIPT + "\t1\n").getBytes(UTF_8));
    browser.sees("#preview", SCRIPT);
    assertNoMarkup();
    choose(("id\tstock\nb\t" + SCRIPT + "\n").getBytes(UTF_8));
    browser.sees("#preview .problem", "<script>");
    assertNoMarkup();
  }

  @Test
  void theSecondClickOnPauseDoesNotLandOnResume() {
    Sale sale = site.sale("s", Settings.sale());
    open("/console/campaigns/s");
    browser.leave(() -> click("#pause", 1));
    browser.run("addEventListener('click', (event) => window.stopped = event.defaultPrevented)");
    click("#resume", 2);
    assertThat(browser.run("return window.stopped")).isEqualTo(true);
    assertThat(sale.get().state()).isEqualTo(CampaignState.PAUSED);
  }

  @Test
  void aRaffleIsFollowedFromItsCloseToItsOffersWithNoReload() {
    Raffle raffle = new Raffle(Instant.now().plusSeconds(3), "Lottery");
    Sale sale = site.sale("s", Settings.sale().hold(Duration.ofHours(1)).raffle(raffle));
    for (int i = 0; i < 3; i++) {
      sale.enter(ClaimRequest.of("u" + i, "a", "k").withQuantity(10));
    }
    open("/console/campaigns/s/line");
    browser.sees("#raffle .state", "Closed, not yet drawn");
    browser.go("#tab-overview");
    browser.go("#due a");
    browser.type("randomness", "04  11 23");
    browser.go("#submit");
    browser.sees(".question", "“04  11 23”");
    browser.sees(".question", "two spaces");

    browser.go("#tab-line");
    sale.drawRaffle("04  11 23", Note.none());

    browser.reads("#randomness", "04  11 23");
    browser.sees("main", "Held");
  }

  @Test
  void aLimitIsGivenAnIdentityAndAnotherIsRemoved() {
    Sale sale = site.sale("s", Settings.sale().limits(List.of(Limit.of("old", 1))));
    open("/console/campaigns/s/settings");
    browser.find("#fold-limits .add-row").click();
    browser.type("limits1.id", "new");
    browser.type("limits1.max", "2");
    assertThat(browser.find("[name='limits1.per']").isDisplayed()).isFalse();
    browser.find("[name='limits1.by'] [value=identity]").click();
    browser.type("limits1.per", "device");
    browser.find(".remove-row").click();
    browser.go("#submit");

    browser.find("[name='sure.limit.old']").click();
    browser.find("[name='sure.identity.device']").click();
    browser.go("#submit");

    assertThat(sale.get().settings().limits())
        .containsExactly(Limit.of("new", 2).withPer("device"));
  }

  @Test
  void aKeysSecretIsCopiedAndNoLinkReloadsItsPage() {
    open("/console/new-key");
    browser.type("name", "mei");
    browser.go("#submit");
    String secret = browser.text("#secret");
    assertThat(browser.text(".preferences")).isNull();

    browser.find("#copy-secret").click();
    browser.reads("#copy-secret", "Copied");

    browser.go("#copied");
    browser.go("#new-key");
    browser.find("#field-reason").sendKeys(Keys.chord(Keys.CONTROL, "v"));
    assertThat(browser.find("#field-reason").getDomProperty("value")).isEqualTo(secret);
  }

  @Test
  void aLivePageAsksForSignInWhenTheSessionIsOverAndThenComesBack() {
    site.sale("s", Settings.sale());
    open("/console/campaigns/s");
    browser.leave(() -> browser.driver.manage().deleteCookieNamed(Sessions.COOKIE));
    browser.type("token", Site.VIEWER);
    browser.go("#submit");
    browser.reads("#available", "10");
  }

  @Test
  void aKeyboardIsEnoughAndARefreshKeepsTheFocus() {
    Sale sale = site.sale("s", Settings.sale());
    browser.driver.get(site.url + "/console/campaigns/s");
    browser.find("#field-token:focus");
    browser.leave(() -> browser.press(Site.ADMIN, Keys.ENTER));
    browser.press(Keys.TAB, Keys.ENTER, Keys.TAB);
    browser.find("#pause:focus");
    sale.claim(ClaimRequest.of("u", "a", "k"));
    browser.reads("#sold", "1");
    browser.leave(() -> browser.press(Keys.ENTER));
    assertThat(sale.get().state()).isEqualTo(CampaignState.PAUSED);

    browser.press(Keys.TAB, Keys.ENTER, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB);
    browser.find("#export-xlsx:focus");
    browser.press(Keys.ESCAPE);
    browser.find(".menu:not([open]) #export:focus");
  }

  @Test
  void pagesFitAPhoneInChineseAndInTheDark() {
    Instant end = Instant.now().plus(Duration.ofDays(3));
    site.sale("s", Settings.sale().name("W".repeat(200)).endsAt(end))
        .claim(ClaimRequest.of("u".repeat(128), "a", "k"));
    open("/");
    String light = background();
    browser.prefer("dark");
    assertThat(background()).isNotEqualTo(light);
    browser.go("#theme-light");
    assertThat(background()).isEqualTo(light);
    browser.go("#theme-dark");
    browser.prefer("light");
    assertThat(background()).isNotEqualTo(light);
    browser.go("#language");
    browser.reads("h1", "活动");
    browser.sees(".countdown", "距结束 2天 23:5");

    browser.resize(360, 740);
    for (String page :
        List.of(
            "campaigns/s",
            "campaigns/s/claims",
            "campaigns/s/history",
            "campaigns/s/items/a/stock",
            "new?kind=draw",
            "new-policy",
            "system",
            "")) {
      browser.driver.get(site.url + (page.isEmpty() ? "/" : "/console/" + page));
      assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
          .as(page)
          .isLessThanOrEqualTo(360);
    }
  }

  private void signIn(String token) {
    browser.driver.get(site.url);
    browser.type("token", token);
    browser.type("actor", "Operator");
    browser.go("#submit");
  }

  private void open(String path) {
    browser.driver.get(site.node.consoleLink());
    browser.driver.get(site.url + path);
  }

  private long buy(int users, String prefix) {
    return site.crowd(
        "phones/claims", users, i -> JsonObject.of("user", prefix + i, "item", "black"));
  }

  private static void choose(byte[] content) {
    try {
      Path file = Files.write(Scratch.folder("upload").resolve("items.csv"), content);
      browser.find("#file").sendKeys(file.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void restock(String item, String units) {
    browser.reads("#campaign .state", "Paused");
    browser.go("#item-" + item + " .adjust");
    browser.type("units", units);
    browser.type("reason", "Second delivery");
    browser.leave(() -> new Actions(browser.driver).doubleClick(browser.find("#submit")).perform());
  }

  private static void findUser(String user) {
    browser.go("nav a[href='/console/users']");
    browser.type("user", user);
    browser.go("#find");
  }

  private static Path export(String campaign, String format) {
    browser.find("#export").click();
    return browser.download("#export-" + format, campaign + "-claims." + format);
  }

  /** Presses the mouse as the first or the second half of a double click. */
  private static void click(String selector, int count) {
    var box = browser.find(selector).getRect();
    for (String type : List.of("mousePressed", "mouseReleased")) {
      browser.driver.executeCdpCommand(
          "Input.dispatchMouseEvent",
          Map.of(
              "type", type, "x", box.x + 5, "y", box.y + 5, "button", "left", "clickCount", count));
    }
  }

  private static void assertNoMarkup() {
    assertThat(
            browser.run("return !!window.ran || !!document.querySelector('main script, main img')"))
        .isEqualTo(false);
  }

  private static String background() {
    return browser.find("body").getCssValue("background-color");
  }
}
