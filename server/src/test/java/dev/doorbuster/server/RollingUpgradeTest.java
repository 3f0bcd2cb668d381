package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A node of the last release goes on selling while a new one migrates, and then beside it. */
@Tag("slow")
class RollingUpgradeTest {
  private static final String SALE = "{'userLimit':2,'hold':'1h','items':[{'id':'a','stock':%d}]}";

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void oldAndNewNodesShareALedger(Database kind) {
    try (TestDatabase database = kind.fresh()) {
      String[] flags = database.flags("--redis", LocalNode.patient(RedisServer.shared()));
      try (NodeProcess released = NodeProcess.startReleased(flags)) {
        Client old = Client.of(released);
        String busy = old.campaign(SALE.formatted(1_000_000));
        String before = old.campaign(SALE.formatted(12));
        AtomicBoolean migrated = new AtomicBoolean();
        CompletableFuture<Integer> sold =
            CompletableFuture.supplyAsync(() -> sellUntil(migrated, old, busy));
        try (LocalNode node = new LocalNode(flags)) {
          Client current = node.admin;
          migrated.set(true);
          int held = sold.join();
          current.get(busy + "/audit").has("/balanced", true).has("/items/0/held", held);

          shareASale(before, old, current);
          shareASale(old.campaign(SALE.formatted(12)), current, old);
          shareASale(current.campaign(SALE.formatted(12)), old, current);
          shareADraw(old, current);
          failOnWhatIsNew(old, node.node.doorbuster());
          assertThat(decided(old, busy, "last", "k").status()).isEqualTo(200);
        } finally {
          migrated.set(true);
        }
      }
    }
  }

  private static int sellUntil(AtomicBoolean done, Client client, String sale) {
    int sold = 0;
    do {
      assertThat(decided(client, sale, "user" + sold++, "k").status()).isIn(200, 201);
    } while (!done.get());
    return sold;
  }

  /** Repeats a claim after a 503, as a shop does. */
  private static Reply decided(Client client, String sale, String user, String key) {
    Await.until(() -> client.claim(sale, user, key).status() != 503);
    return client.claim(sale, user, key);
  }

  private static void shareASale(String sale, Client one, Client other) {
    String first = one.claim(sale, "ann", "1").is(201).at("/id");
    other.claim(sale, "ann", "1").is(200).has("/id", first);
    String second = other.claim(sale, "ann", "2").is(201).at("/id");
    one.claim(sale, "ann", "3").is(409, "user_limit");
    other.post(sale + "/claims/" + first + "/confirm", "").is(200);
    one.post(sale + "/claims/" + second + "/cancel", "").is(200);
    other.claim(sale, "ann", "3").is(201);

    List<Client> nodes = List.of(one, other);
    assertThat(
            IntStream.range(0, 30)
                .parallel()
                .mapToObj(i -> decided(nodes.get(i % 2), sale, "user" + i, "k"))
                .filter(reply -> reply.status() < 300))
        .hasSize(10);
    other.post(sale + "/pause", "").is(200);
    one.patch(sale, "{'userLimit':3}").is(200).has("/state", "paused");
    for (Client node : nodes) {
      node.get(sale + "/audit").has("/balanced", true).has("/items/0/available", 0);
    }
    assertThat(one.get(sale + "/events").each("events", "type"))
        .isEqualTo(other.get(sale + "/events").each("events", "type"));
  }

  /** The old node has served each campaign before, and so remembers it without the new rule. */
  private static void failOnWhatIsNew(Client old, Doorbuster current) {
    Note none = Note.none();
    Map<String, BiConsumer<Sale, String>> news =
        Map.of(
            "limits",
            (sale, claim) ->
                sale.edit(s -> s.toBuilder().limits(List.of(Limit.of("one", 1))).build(), none),
            "waitlist",
            (sale, claim) -> sale.edit(s -> s.toBuilder().waitlist(true).build(), none),
            "window",
            (sale, claim) ->
                sale.editItem(
                    "a", item -> item.withEndsAt(Instant.parse("2999-01-01T00:00:00Z")), none),
            "basket",
            (sale, claim) ->
                sale.claimBasket(
                    BasketRequest.of("bo", List.of(new BasketRequest.Line("a", 1)), "k")),
            "refund",
            (sale, claim) -> {
              sale.confirm(claim);
              sale.refund(claim, new Refund(1, false), "k", none);
            });
    news.forEach(
        (id, use) -> {
          String path = "/v1/campaigns/" + id;
          old.put(path, SALE.formatted(12)).is(201);
          String claim =
              old.post(path + "/claims", "k", "{'user':'ann','item':'a','quantity':2}")
                  .is(201)
                  .at("/id");
          use.accept(current.sale(id), claim);
          int events = current.sale(id).events(0, 100).size();
          assertThat(old.claim(path, "cy", "k").status()).as(id).isGreaterThanOrEqualTo(500);
          assertThat(old.post(path + "/pause", "").status()).as(id).isGreaterThanOrEqualTo(500);
          assertThat(current.sale(id).events(0, 100)).as(id).hasSize(events);
        });
    current.create(
        "born-new",
        Settings.sale().limits(List.of(Limit.of("one", 1))).build(),
        List.of(ItemSpec.of("a", 1)));
    assertThat(old.claim("/v1/campaigns/born-new", "cy", "k").status()).isGreaterThanOrEqualTo(500);
  }

  private static void shareADraw(Client old, Client current) {
    String draw =
        current.campaign(
            "{'kind':'draw','chances':{'total':2},'items':[{'id':'a','stock':1,'probability':1}]}");
    old.post(draw + "/draws", "1", "{'user':'ann'}").is(201).has("/prize", "a");
    current.post(draw + "/draws", "2", "{'user':'ann'}").is(201).has("/prize", null);
    old.post(draw + "/draws", "3", "{'user':'ann'}").is(409, "no_chances");
    old.post(draw + "/end", "").is(200);
    assertThat(current.get(draw + "/proof").text()).isEqualTo(old.get(draw + "/proof").text());
    current.delete(draw).is(204);
    old.get(draw).is(410);
  }
}
