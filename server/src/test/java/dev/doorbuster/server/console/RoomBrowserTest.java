package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Note;
import dev.doorbuster.Refused;
import dev.doorbuster.Room;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Nginx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Cookie;

/** A shop behind the manual's nginx block, in Chromium, and the operator's side of its room. */
@Tag("slow")
class RoomBrowserTest {
  private static final String PASS = "doorbuster_pass_drop";

  @AutoClose
  private final Site site = new Site("--room-port", "0", "--trusted-proxies", "127.0.0.1");

  /** Buys for the user in the query, or else shows a link that does. */
  private void serveShop(HttpExchange call) throws IOException {
    String query = String.valueOf(call.getRequestURI().getQuery());
    Matcher pass =
        Pattern.compile(PASS + "=([^;]+)")
            .matcher(String.valueOf(call.getRequestHeaders().getFirst("Cookie")));
    String text = "<a id=buy href=?user=ann>Buy</a>";
    if (query.startsWith("user=")) {
      ClaimResult result =
          site.engine
              .sale("drop")
              .claim(
                  ClaimRequest.of(query.substring(5), "a", "k")
                      .withPass(pass.find() ? pass.group(1) : null));
      text =
          "<p id=result>"
              + (result instanceof Refused refused ? refused.code().wireName() : "granted");
    }
    call.getResponseHeaders().set("Content-Type", "text/html");
    call.sendResponseHeaders(200, 0);
    call.getResponseBody().write(("<link rel=icon href=data:,>" + text).getBytes(UTF_8));
    call.close();
  }

  @Test
  void aBuyerWaitsIsAdmittedAndBuysAndAnotherCannotWithTheSamePass() throws IOException {
    Sale sale =
        site.sale(
            "drop",
            Settings.sale()
                .name("The drop")
                .startsAt(Instant.now().plusSeconds(7200))
                .room(Room.perMinute(600).withActiveMax(1)));
    HttpServer shop =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    shop.createContext("/", this::serveShop);
    shop.start();
    try (Nginx nginx =
            Nginx.withRoom(shop.getAddress().getPort(), URI.create(site.node.roomUrl()).getPort());
        Browser ann = new Browser();
        Browser bob = new Browser()) {
      ann.driver.get(nginx.url() + "/drop/?size=42&colour=red");
      ann.reads("h1", "The drop");
      ann.sees("#clock", "1:59:");
      String ticket = ann.driver.manage().getCookieNamed("doorbuster_ticket_drop").getValue();
      sale.pause(Note.none());
      sale.edit(settings -> settings.toBuilder().startsAt(null).build(), Note.none());
      ann.driver.navigate().refresh();
      ann.reads("#title", "Paused for a moment");
      ann.reads("#figure b", "1");

      goOffline(ann, true);
      ann.sees("#offline", "No connection");
      sale.edit(
          settings ->
              settings.toBuilder()
                  .room(settings.room().withPage(null, null, "Back <b>soon</b>"))
                  .build(),
          Note.none());
      goOffline(ann, false);
      ann.reads("#message", "Back <b>soon</b>");
      assertThat(ann.driver.manage().getCookieNamed("doorbuster_ticket_drop").getValue())
          .isEqualTo(ticket);
      assertThat(ann.errors()).allMatch(error -> error.contains("ERR_INTERNET_DISCONNECTED"));

      sale.resume(Note.none());
      ann.reads("#buy", "Buy");
      assertThat(ann.driver.getCurrentUrl()).isEqualTo(nginx.url() + "/drop/?size=42&colour=red");
      bob.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
      bob.driver.get(nginx.url() + "/drop/");
      Await.until(
          "Bob to wait, with no script",
          () -> bob.driver.getPageSource().contains("You are in line"));
      ann.go("#buy");
      ann.reads("#result", "granted");
      Await.until("Bob to get in", () -> bob.driver.getPageSource().contains("id=\"buy\""));

      bob.driver.manage().deleteAllCookies();
      bob.driver
          .manage()
          .addCookie(new Cookie(PASS, ann.driver.manage().getCookieNamed(PASS).getValue()));
      bob.driver.get(nginx.url() + "/drop/?user=bob");
      assertThat(bob.find("#result").getText()).isEqualTo("pass_required");

      Visitor program = new Visitor(nginx.url());
      assertThat(program.post("/drop/", "{}").response().body()).contains("pass_required");
      site.close();
      assertThat(List.of(program.get("/drop/").status(), program.get("/pay").status()))
          .as("with no node")
          .containsExactly(500, 200);
    } finally {
      shop.stop(0);
    }
  }

  private static void goOffline(Browser browser, boolean offline) {
    browser.driver.executeCdpCommand("Network.enable", Map.of());
    browser.driver.executeCdpCommand(
        "Network.emulateNetworkConditions",
        Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
  }

  @Test
  void anOperatorAddsARoomWithOneNumberChangesItsPaceAndRemovesIt() {
    Sale sale = site.sale("drop", Settings.sale());
    Visitor admin = site.signIn(Site.ADMIN);
    String page = "/console/campaigns/drop";

    assertThat(
            admin
                .get(page + "/settings")
                .submit("room.perMinute", "60", "room.color", "red")
                .errorAt("room.color"))
        .contains("#c8102e");
    Visitor.Answer overview =
        admin.get(page + "/settings").submit("room.perMinute", "60").agree().follow();
    assertThat(sale.get().settings().room()).isEqualTo(Room.perMinute(60));
    assertThat(overview.text("#room-bound")).isEqualTo("Nothing");

    site.engine.room("drop").visit(null, null).toCompletableFuture().join();
    overview =
        admin
            .get(page + "/room")
            .submit("room.perMinute", "1,200", "room.message", "Hello")
            .follow();
    assertThat(overview.text("#room-active, #room-rate")).isEqualTo("1 1");
    admin.get(page + "/settings").submit("name", "Renamed").follow();
    assertThat(sale.get().settings().room())
        .isEqualTo(Room.perMinute(1200).withPage(null, null, "Hello"));

    assertThat(
            admin
                .get(page + "/settings")
                .submit("room.perMinute", "")
                .agree()
                .follow()
                .html()
                .select("#room"))
        .isEmpty();
    assertThat(sale.get().settings().room()).isNull();
  }
}
