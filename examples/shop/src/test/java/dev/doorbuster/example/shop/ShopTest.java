package dev.doorbuster.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Shops over HTTP, as the page does. */
@Tag("slow")
class ShopTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final Duration LONG = Duration.ofHours(1);
  private static final Duration SHORT = Duration.ofMillis(200);

  private static ConfigurableApplicationContext shop;

  @BeforeAll
  static void open(@TempDir Path folder) {
    shop =
        SpringApplication.run(
            ShopApplication.class,
            "--server.port=0",
            "--logging.level.root=warn",
            "--spring.main.banner-mode=off",
            "--spring.data.redis.url=" + RedisServer.shared().uri(),
            "--shop.database=" + folder.resolve("shop.db"),
            "--shop.hold=1h",
            "--shop.settle-every=100ms");
  }

  @AfterAll
  static void close() {
    shop.close();
  }

  @AfterEach
  void theLedgerBalances() {
    assertThat(shop.getBean(Sale.class).audit().violations()).isEmpty();
  }

  @Test
  void onThePageOneOrderIsPaidAndAnotherRunsOut() {
    try (ShopPage page = new ShopPage()) {
      page.open(url("/"));
      page.click("#shelf [data-id=mug] .reserve");
      page.awaitText("#orders", "Reserved for");
      page.click("#orders .pay");
      page.awaitText("#orders", "Paid. It is yours.");

      hold(SHORT);
      page.click("#shelf [data-id=camera] .reserve");
      page.awaitText("#orders", "Not paid in time");
      page.awaitText("#shelf [data-id=camera]", "1 left");
    } finally {
      hold(LONG);
    }
  }

  @Test
  void aPaidOrderIsConfirmedOnceHoweverOftenItIsSent() throws Exception {
    for (int time = 1; time <= 2; time++) {
      assertThat(reserve("a", "1", "headphones").body()).contains("\"HELD\"");
    }
    for (int time = 1; time <= 2; time++) {
      assertThat(pay("a", "1")).contains("\"COMPLETE\"");
    }
    assertThat(reserve("a", "2", "headphones").body()).contains("user_limit");
    assertThat(call("DELETE", "/api/buyers/a/orders/1").body()).contains("claim_confirmed");
    assertThat(shop.getBean(Sale.class).get().items().get(0).sold()).isEqualTo(1);
  }

  @Test
  void anUnpaidHoldComesBackAndPayingTooLateIsRefunded() throws Exception {
    reserveAndLetExpire("b", "camera");
    Await.until(() -> call("GET", "/api/shelf").body().contains("\"stock\":1,\"available\":1"));

    assertThat(reserve("c", "1", "camera").body()).contains("\"HELD\"");
    assertThat(reserve("d", "1", "camera").body()).contains("sold_out", "\"held\":1");
    assertThat(pay("b", "1")).contains("\"REFUNDED\"");

    assertThat(call("DELETE", "/api/buyers/c/orders/1").body()).contains("\"CANCELLED\"");
    assertThat(pay("b", "1")).contains("\"REFUNDED\"");
  }

  @Test
  void aLatePaymentIsGoodWhileStockLasts() throws Exception {
    reserveAndLetExpire("e", "mug");
    assertThat(pay("e", "1")).contains("\"COMPLETE\"");
  }

  @Test
  void anOrderLeftBetweenPaymentAndConfirmationIsFinished() throws Exception {
    reserve("f", "1", "mug");
    Orders orders = shop.getBean(Orders.class);
    orders.move(orders.find("f", "1").orElseThrow(), Order.State.UNPAID, Order.State.PAID);
    Await.until(() -> call("GET", "/api/buyers/f/orders").body().contains("\"COMPLETE\""));
  }

  @Test
  void badRequestsAndFloodsAreTurnedAway() throws Exception {
    assertThat(reserve("g", "1", "piano").statusCode()).isEqualTo(404);
    assertThat(reserve("g", "1", "a%20b").statusCode()).isEqualTo(400);
    assertThat(call("POST", "/api/buyers/g/orders/1/payment").statusCode()).isEqualTo(404);
    Await.until(() -> reserve("g", "1", "mug").statusCode() == 429);
  }

  private static void reserveAndLetExpire(String buyer, String item) throws Exception {
    hold(SHORT);
    try {
      assertThat(reserve(buyer, "1", item).statusCode()).isEqualTo(200);
    } finally {
      hold(LONG);
    }
    Await.until(() -> call("GET", "/api/buyers/" + buyer + "/orders").body().contains("EXPIRED"));
  }

  private static void hold(Duration hold) {
    shop.getBean(Sale.class).edit(settings -> settings.toBuilder().hold(hold).build(), Note.none());
  }

  private static HttpResponse<String> reserve(String buyer, String number, String item)
      throws Exception {
    return call("PUT", "/api/buyers/" + buyer + "/orders/" + number + "?item=" + item);
  }

  private static String pay(String buyer, String number) throws Exception {
    return call("POST", "/api/buyers/" + buyer + "/orders/" + number + "/payment").body();
  }

  private static String url(String path) {
    String port = shop.getEnvironment().getRequiredProperty("local.server.port");
    return "http://127.0.0.1:" + port + path;
  }

  private static HttpResponse<String> call(String method, String path) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url(path)))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
