package dev.doorbuster.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Sale;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Shops over HTTP, as the page does. */
@Tag("slow")
class ShopTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final Duration LONG = Duration.ofHours(1);
  private static final Duration SHORT = Duration.ofMillis(200);

  private static TestDatabase database;
  private static ConfigurableApplicationContext shop;

  @BeforeAll
  static void open() {
    database = Database.MARIADB.fresh();
    shop = start(database);
  }

  private static ConfigurableApplicationContext start(TestDatabase on) {
    return SpringApplication.run(
        ShopApplication.class,
        "--server.port=0",
        "--logging.level.root=warn",
        "--spring.main.banner-mode=off",
        "--spring.data.redis.url=" + RedisServer.shared().uri(),
        "--spring.datasource.url=" + on.url(),
        "--spring.datasource.username=" + on.user(),
        "--spring.datasource.password=" + on.password(),
        "--shop.hold=1h",
        "--shop.time-to-pay=2h",
        "--shop.reconcile-every=100ms");
  }

  @AfterAll
  static void close() {
    shop.close();
    database.close();
  }

  @AfterEach
  void theLedgerBalances() {
    assertThat(shop.getBean(Sale.class).audit().violations()).isEmpty();
  }

  @Test
  void onThePageOneOrderIsPaidAndAnotherRunsOut() {
    try (ShopPage page = new ShopPage()) {
      page.open(url("/"));
      page.click("#shelf [data-id=mug] .add");
      page.click("#shelf [data-id=mug] .add");
      page.awaitText("#cart", "2 × Enamel mug · $24.00");
      page.click("#cart .reserve");
      page.awaitText("#orders", "Reserved for");
      page.click("#orders .pay");
      page.awaitText("#orders", "Paid. It is yours.");

      hold(SHORT);
      page.click("#shelf [data-id=camera] .add");
      page.click("#cart .reserve");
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
    assertThat(shop.getBean(PretendBank.class).refunded(order("b"))).isEqualTo(7_900);

    assertThat(call("DELETE", "/api/buyers/c/orders/1").body()).contains("\"CANCELLED\"");
    assertThat(pay("b", "1")).contains("\"REFUNDED\"");
  }

  @Test
  void aLatePaymentIsGoodWhileStockLasts() throws Exception {
    reserveAndLetExpire("e", "mug");
    assertThat(pay("e", "1")).contains("\"COMPLETE\"");
  }

  @Test
  void aLatePaymentDuringAPauseIsFinishedAfterIt() throws Exception {
    reserveAndLetExpire("paused", "mug");
    Sale sale = shop.getBean(Sale.class);
    sale.pause(Note.none());
    try {
      shop.getBean(CartCheckout.class).paid(order("paused"));
      assertThat(order("paused").refundedCents()).isZero();
    } finally {
      sale.resume(Note.none());
    }
    Await.until(() -> call("GET", "/api/buyers/paused/orders").body().contains("\"COMPLETE\""));
  }

  @Test
  void anOrderLeftBetweenPaymentAndConfirmationIsFinished() throws Exception {
    reserve("f", "1", "mug");
    shop.getBean(OrderTables.class).markPaid(order("f"));
    Await.until(() -> call("GET", "/api/buyers/f/orders").body().contains("\"COMPLETE\""));
  }

  @Test
  void aCartIsHeldWholeOrNotAtAll() throws Exception {
    assertThat(reserve("h", "1", "mug", "camera", "camera").body())
        .contains("sold_out", "\"items\":[\"camera\"]");
    assertThat(shop.getBean(Sale.class).claims(Query.all().withUser("h")).items()).isEmpty();
    assertThat(call("GET", "/api/buyers/h/orders").body()).isEqualTo("[]");
  }

  @Test
  void anOrderThatCannotBeWrittenLeavesNothingAndCanBeSentAgain() throws Exception {
    database.execute(
        "ALTER TABLE shop_order_line ADD CONSTRAINT broken CHECK (order_id <= "
            + database.queryLong("SELECT COALESCE(MAX(id), 0) FROM shop_order")
            + ")");
    try {
      assertThat(reserve("i", "1", "mug").statusCode()).isEqualTo(500);
      assertThat(database.queryLong("SELECT COUNT(*) FROM shop_order WHERE buyer = 'i'")).isZero();
    } finally {
      database.execute("ALTER TABLE shop_order_line DROP CONSTRAINT broken");
    }
    assertThat(reserve("i", "1", "mug").body()).contains("\"HELD\"");
    assertThat(shop.getBean(Sale.class).claims(Query.all().withUser("i")).items()).hasSize(1);
  }

  @Test
  void aCallbackThatTheBankDidNotSignPaysForNothing() throws Exception {
    reserve("j", "1", "mug");
    String notice = "{\"basket\":\"" + order("j").basket() + "\",\"cents\":1200}";
    assertThat(call("POST", "/api/payments", notice).statusCode()).isEqualTo(401);
    assertThat(call("GET", "/api/buyers/j/orders").body()).contains("\"HELD\"");
  }

  @Test
  void aUnitThatSupportRefundsIsPaidBack() throws Exception {
    reserve("k", "1", "mug", "mug");
    pay("k", "1");
    Sale sale = shop.getBean(Sale.class);
    Claim mugs = sale.findBasket(order("k").basket()).orElseThrow().claims().get(0);
    assertThat(mugs.expiresAt()).as("extended at the bank").isAfter(mugs.createdAt().plus(LONG));
    sale.refund(mugs.id(), new Refund(1, true), "return-1", Note.because("chipped"));
    Await.until(() -> order("k").refundedCents() == 1_200);
    assertThat(shop.getBean(PretendBank.class).refunded(order("k"))).isEqualTo(1_200);
    assertThat(order("k").state()).isEqualTo(ShopOrder.Payment.COMPLETE);
  }

  @Test
  void whatTheLedgerAndTheOrdersDisagreeOnIsReported() throws Exception {
    reserve("l", "1", "mug");
    pay("l", "1");
    Reconciler reconciler = shop.getBean(Reconciler.class);
    assertThat(reconciler.reconcile()).isEmpty();
    long id = order("l").id();
    database.execute(
        "UPDATE shop_order SET basket = CONCAT('lost', basket), number = 'x' WHERE id = " + id);
    try {
      assertThat(reconciler.reconcile())
          .hasSize(2)
          .anyMatch(line -> line.contains("the ledger lacks its basket"))
          .anyMatch(line -> line.contains("no order has paid for it"));
    } finally {
      database.execute(
          "UPDATE shop_order SET basket = SUBSTRING(basket, 5), number = '1' WHERE id = " + id);
    }
  }

  @Test
  void itRunsOnMySqlToo() throws Exception {
    ConfigurableApplicationContext usual = shop;
    try (TestDatabase mysql = Database.MYSQL.fresh();
        ConfigurableApplicationContext other = start(mysql)) {
      shop = other;
      assertThat(reserve("Ann", "1", "mug", "camera").body()).contains("\"cents\":9100");
      assertThat(reserve("ann", "1", "mug").body()).contains("\"cents\":1200");
      assertThat(pay("Ann", "1")).contains("\"COMPLETE\"");
    } finally {
      shop = usual;
    }
  }

  @Test
  void badRequestsAndFloodsAreTurnedAway() throws Exception {
    assertThat(reserve("g", "1", "piano").statusCode()).isEqualTo(404);
    assertThat(reserve("g", "1", " a").statusCode()).isEqualTo(400);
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

  private static ShopOrder order(String buyer) {
    return shop.getBean(OrderTables.class).find(buyer, "1").orElseThrow();
  }

  private static HttpResponse<String> reserve(String buyer, String number, String... items)
      throws Exception {
    String cart =
        Stream.of(items)
            .map(item -> "{\"item\":\"" + item + "\",\"quantity\":1}")
            .collect(Collectors.joining(",", "{\"lines\":[", "]}"));
    return call("PUT", "/api/buyers/" + buyer + "/orders/" + number, cart);
  }

  private static String pay(String buyer, String number) throws Exception {
    return call("POST", "/api/buyers/" + buyer + "/orders/" + number + "/payment").body();
  }

  private static String url(String path) {
    String port = shop.getEnvironment().getRequiredProperty("local.server.port");
    return "http://127.0.0.1:" + port + path;
  }

  private static HttpResponse<String> call(String method, String path) throws Exception {
    return call(method, path, "");
  }

  private static HttpResponse<String> call(String method, String path, String body)
      throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url(path)))
            .header("Content-Type", "application/json")
            .header(PretendBank.SIGNATURE, "made up")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
