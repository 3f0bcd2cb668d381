package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Subscription;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Photographs the console under a live crowd: each page into {@code server/target/screenshots}, and
 * a sale into {@code docs/console.png}. It runs only when named, with {@code -Dtest=Screenshots}.
 */
class Screenshots {
  private record Look(String name, int width, String scheme, String language) {}

  private static final Duration CHARTS_FULL = Duration.ofSeconds(110);
  private static final int PICTURE_BYTES_MAX = 250_000;
  private static final String SALE = "/console/campaigns/aurora-launch";
  private static final String WHEEL = "/console/campaigns/lucky-wheel";
  private static final String EVENT = "/console/campaigns/mid-year";
  private static final String RAFFLE = "/console/campaigns/console-raffle";
  private static final String CARDS = "/console/campaigns/gift-cards";
  private static final List<Look> LOOKS =
      List.of(
          new Look("light", 1360, "light", "en"),
          new Look("phone", 390, "light", "en"),
          new Look("dark-chinese", 1360, "dark", "zh-CN"),
          new Look("phone-chinese", 390, "light", "zh-CN"));
  private static final Map<String, String> PAGES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("campaigns", "/"),
              Map.entry("sale", SALE),
              Map.entry("draw", WHEEL),
              Map.entry("report", SALE + "/report"),
              Map.entry("claims", SALE + "/claims"),
              Map.entry("history", SALE + "/history"),
              Map.entry("audit", SALE + "/audit?run"),
              Map.entry("settings", SALE + "/settings"),
              Map.entry("adjust", SALE + "/items/buds/stock"),
              Map.entry("item", SALE + "/items/buds/edit"),
              Map.entry("delete", "/console/campaigns/black-friday/delete"),
              Map.entry("missing", "/console/campaigns/missing"),
              Map.entry("end", SALE + "/end"),
              Map.entry("new-draw", "/console/new?kind=draw"),
              Map.entry("user", "/console/users?user=" + Showcase.REGULAR),
              Map.entry("user-draws", WHEEL + "/claims?user=" + Showcase.REGULAR),
              Map.entry("new-sale", "/console/new"),
              Map.entry("event", EVENT),
              Map.entry("event-settings", EVENT + "/settings"),
              Map.entry("event-item", EVENT + "/items/kettle/edit"),
              Map.entry("timeline", EVENT + "/timeline"),
              Map.entry("orders", EVENT + "/claims?user=" + Showcase.REGULAR),
              Map.entry("line", RAFFLE + "/line"),
              Map.entry("raffle", RAFFLE + "/raffle"),
              Map.entry("forecast", WHEEL + "/forecast?perDay=1500"),
              Map.entry("cards", CARDS),
              Map.entry("cards-line", CARDS + "/line"),
              Map.entry("codes", CARDS + "/items/card/codes"),
              Map.entry("codes-withdraw", CARDS + "/items/card/codes/withdraw"),
              Map.entry("import-stock", SALE + "/import-stock"),
              Map.entry("import-claims", SALE + "/import-claims"),
              Map.entry("resume", "/console/campaigns/trail-runner/resume"),
              Map.entry("room", "/console/campaigns/sneakers"),
              Map.entry("room-settings", "/console/campaigns/sneakers/settings"),
              Map.entry("room-pace", "/console/campaigns/sneakers/room"),
              Map.entry("lost", LossPages.LOST),
              Map.entry("keys", "/console/keys"),
              Map.entry("new-key", "/console/new-key"),
              Map.entry("log", "/console/log"),
              Map.entry("limits", "/console/limits"),
              Map.entry("policy", "/console/limits/login?key=" + Showcase.REGULAR),
              Map.entry("policy-edit", "/console/limits/login/edit"),
              Map.entry("system", "/console/system")));

  /** Pages whose addresses have ids that the ledger makes up, by their links on the user's page. */
  private static final List<String> LINKED =
      List.of("cancel", "refund", "extend", "basket", "entry");

  @Test
  void take() throws IOException, InterruptedException {
    Path root = Programs.projectRoot();
    Path folder = Files.createDirectories(root.resolve("server/target/screenshots"));
    try (Browser browser = new Browser();
        Site site = new Site("--redis", RedisServer.shared().uri());
        Subscription unusedSubscription = site.engine.subscribe("fulfilment", events -> {})) {
      browser.resize(1360, 800);
      browser.driver.get(site.url);
      Files.write(folder.resolve("light-sign-in.png"), browser.photographPage());
      browser.type("token", Site.ADMIN);
      browser.type("actor", "Mei");
      browser.go("#submit");
      Files.write(folder.resolve("light-empty.png"), browser.photographPage());

      try (Showcase unusedShowcase = new Showcase(site.engine)) {
        // A node samples its traffic only from when someone looks.
        show(browser, site.url + WHEEL);
        // This one comes first, or its chart of latency would show the load of taking the others.
        browser.resize(1360, 860, 1.25);
        show(browser, site.url + SALE);
        Thread.sleep(CHARTS_FULL.toMillis());
        byte[] picture = browser.photographWindow();
        assertThat(picture.length).isLessThan(PICTURE_BYTES_MAX);
        Files.write(root.resolve("docs/console.png"), picture);

        for (Look look : LOOKS) {
          adopt(browser, look);
          for (var page : PAGES.entrySet()) {
            show(browser, site.url + page.getValue());
            Path file = folder.resolve(look.name() + "-" + page.getKey() + ".png");
            Files.write(file, browser.photographPage());
          }
          for (String link : LINKED) {
            show(browser, site.url + PAGES.get("user"));
            browser.go("a." + link);
            Files.write(
                folder.resolve(look.name() + "-" + link + ".png"), browser.photographPage());
          }
          previewImport(browser, site, root);
          Files.write(folder.resolve(look.name() + "-import.png"), browser.photographPage());
        }
      }
      assertThat(browser.errors()).isEmpty();
    }
  }

  private static void adopt(Browser browser, Look look) {
    browser.resize(look.width(), 800);
    browser.prefer(look.scheme());
    if (!look.language().equals(browser.run("return document.documentElement.lang"))) {
      browser.go("#language");
    }
  }

  private static void previewImport(Browser browser, Site site, Path root) {
    show(browser, site.url + SALE + "/import");
    Path sample = root.resolve("server/src/test/resources/imports/chinese-gb18030.csv");
    browser.find("#file").sendKeys(sample.toString());
    browser.find("#commit");
  }

  private static void show(Browser browser, String url) {
    browser.driver.get(url);
    browser.find("main:not(:has(#charts)), #chart-latency[data-peak]");
  }
}
