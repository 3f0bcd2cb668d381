package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.server.console.Visitor.Answer;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the console shows while a part is down. */
@Tag("slow")
class DegradedTest {
  @Test
  void anOpenPageReportsRedisTheLedgerAndTheNodeItself() {
    try (FaultProxy toRedis = FaultProxy.start();
        FaultProxy toLedger = FaultProxy.start();
        TestDatabase ledger = Database.MARIADB.fresh();
        Site site =
            new Site(
                ledger
                    .through(toLedger)
                    .flags("--redis", RedisServer.shared().uriThrough(toRedis)));
        Browser browser = new Browser()) {
      site.sale("s", Settings.sale());
      Rule daily = Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofDays(1));
      site.engine.limits().put(Policy.of("local", daily));
      site.engine
          .limits()
          .put(Policy.builder("deny").rule(daily).whenRedisDown(WhenRedisDown.DENY).build());
      browser.driver.get(site.node.consoleLink());
      browser.driver.get(site.url + "/console/campaigns/s");
      browser.reads("#banner", "");

      assertALostReplyIsLogged(site, toLedger);

      toRedis.refuse();
      browser.sees("#banner", "Redis is not answering");
      toLedger.refuse();
      browser.sees("#banner", "The ledger is not answering");
      browser.sees("#banner", "Redis is not answering");
      Visitor.Answer outage = site.signIn(Site.VIEWER).get("/console/campaigns/s/history");
      assertThat(outage.status()).isEqualTo(503);
      assertThat(outage.html().select("#failure p").eachText())
          .containsExactly("503", Language.ENGLISH.text("error.waits"));
      assertThat(site.signIn(Site.VIEWER).get("/console/system").text("#ledger, #redis"))
          .isEqualTo("Down Down");

      assertLimitsStillShowTheTruth(site);
      browser.find("#offline[hidden]");
      browser.driver.navigate().refresh();
      browser.sees("#failure", "503");

      toRedis.heal();
      toLedger.heal();
      browser.reads("#available", "10");
      browser.reads("#banner", "");
      browser.find("#offline[hidden]");
      site.close();
      browser.find("#offline:not([hidden])");
    }
  }

  private static void assertALostReplyIsLogged(Site site, FaultProxy toLedger) {
    Visitor admin = site.signIn(Site.ADMIN);
    Visitor.Answer form = admin.get("/console/limits/deny/edit");
    var unused = toLedger.dropNextCommitReply("UPDATE doorbuster_policy");

    Visitor.Answer unknown = form.submit("rule0.window", "2");

    assertThat(unknown.text(".problem")).contains("not known whether");
    assertThat(unknown.submit().follow().text("#done")).startsWith("Nothing changed");
    Await.until(
        "the entry",
        () -> admin.get("/console/log").text("#log").matches(".*deny.*1 per 2 d.*not known.*"));
  }

  private static void assertLimitsStillShowTheTruth(Site site) {
    Visitor admin = site.signIn(Site.ADMIN);
    assertThat(site.engine.limits().limiter("deny").acquireAsync("k"))
        .failsWithin(Duration.ofMinutes(1));
    assertThat(admin.get("/console/limits").text("#policies a")).isEqualTo("deny local");
    assertThat(admin.get("/console/limits/deny?key=k").text("#refused, #key .state"))
        .startsWith("1 Is being refused");
    site.engine.limits().limiter("local").acquire("k");
    Answer spent = admin.get("/console/limits/local?key=k");
    assertThat(spent.text(".remaining")).isEqualTo("0 / 1");
    Answer reset =
        admin
            .post(
                "/console/limits/local/reset?key=k",
                "csrf=" + spent.html().expectFirst("[name=csrf]").val())
            .follow();
    assertThat(reset.text("#done")).contains("reset on this node only");
    assertThat(reset.text(".remaining")).isEqualTo("1 / 1");
  }

  @Test
  void theSystemPageShowsAWebhooksLagAndLastError() throws IOException {
    AtomicInteger status = new AtomicInteger(503);
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(status.get(), -1);
          exchange.close();
        });
    receiver.start();
    String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/";
    String secret = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);
    try (Site site = new Site("--webhook-url", url, "--webhook-secret", secret)) {
      Sale sale = site.sale("s", Settings.sale());
      sale.claim(ClaimRequest.of("u", "a", "k"));
      String events = Long.toString(sale.get().version());
      Visitor viewer = site.signIn(Site.VIEWER);
      Await.until("the lag", () -> viewer.get("/console/system").text(".lag").equals(events));
      Await.until(
          "the error",
          () -> viewer.get("/console/system").text("#delivery .error").endsWith("answered 503"));
      status.set(204);
      Await.until(
          "no lag", () -> viewer.get("/console/system").text(".lag, #delivery .error").equals("0"));
    } finally {
      receiver.stop(0);
    }
  }
}
