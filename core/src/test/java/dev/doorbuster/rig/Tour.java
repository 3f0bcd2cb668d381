package dev.doorbuster.rig;

import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Backlog;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Receivers;
import dev.doorbuster.Refund;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.StockRequest;
import dev.doorbuster.Subscription;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.TestDatabase;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Takes a node through the life of a sale and a draw, so that it sends each kind of statement. */
public final class Tour {
  private Tour() {}

  /** The node uses the pool, and the checks use the database. */
  public static void take(DataSource pool, TestDatabase database) {
    try (Doorbuster node = Doorbuster.builder().ledger(pool).build()) {
      Sale sale = sell(node);
      Lottery wheel = draw(node);
      node.limits()
          .put(
              Policy.builder("login")
                  .rule(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofMinutes(1)))
                  .build());
      assertThat(node.campaigns("al", Query.all()).items()).hasSize(1);
      assertThat(node.campaigns(Query.all()).items()).hasSize(2);
      assertThat(node.user("cy", Query.all()).claims()).hasSize(2);
      sale.end(Note.none());
      wheel.end(Note.none());
      try (Subscription unused = node.subscribe("orders", events -> {})) {
        Await.until(() -> node.subscriptions().get(0).events() == 0);
      }
      Await.until(
          () -> {
            node.removeSubscription("orders");
            return true;
          });
      pullByType(node, sale, wheel);
      for (CampaignHandle campaign : List.of(sale, wheel)) {
        assertThat(campaign.audit().violations()).isEmpty();
        assertThat(feed(campaign)).isNotEmpty();
        assertThat(((LocalCampaign) campaign).history(Query.all()).items()).isNotEmpty();
        assertThat(campaign.report(Query.all()).timeline()).isNotEmpty();
        campaign.delete();
      }
      Await.until(() -> database.queryLong("SELECT COUNT(*) FROM doorbuster_item") == 0);
    }
  }

  /** The lag tells types apart without the feed, so the two must agree on every one. */
  private static void pullByType(Doorbuster node, CampaignHandle... campaigns) {
    Map<String, Long> counts =
        Stream.of(campaigns)
            .flatMap(campaign -> feed(campaign).stream())
            .collect(Collectors.groupingBy(Event::type, Collectors.counting()));
    Receivers receivers = node.receivers();
    EventFilter both = EventFilter.all().withCampaigns(List.of("sale", "wheel"));
    counts.keySet().forEach(type -> receivers.put(type, both.withTypes(List.of(type))));
    assertThat(
            node.subscriptions().stream()
                .collect(Collectors.toMap(Backlog::subscription, Backlog::events)))
        .isEqualTo(counts);
    Receivers.Batch batch = receivers.pull("draw.made", Duration.ofSeconds(30)).join();
    assertThat(batch.events()).hasSize(2);
    receivers.acknowledge("draw.made", batch.receipt());
    counts.keySet().forEach(node::removeSubscription);
  }

  private static Sale sell(Doorbuster node) {
    node.create(
        "sale",
        Settings.sale().userLimit(5).build(),
        List.of(ItemSpec.of("phone", 100), ItemSpec.of("case", 5).withUserLimit(3)));
    Sale sale = node.sale("sale");
    assertThat(Crowd.buyers("u", 150, "phone", sale).outcomes())
        .isEqualTo(Map.of("granted", 100, "sold_out", 50));
    sale.edit(settings -> settings.toBuilder().hold(Duration.ofHours(1)).build(), Note.none());
    String first = granted(sale.claim(ClaimRequest.of("鲍勃", "case", "1"))).id();
    String second = granted(sale.claim(ClaimRequest.of("鲍勃", "case", "2"))).id();
    sale.confirm(first);
    sale.cancel(second);
    sale.cancel(CancelRequest.of(first).withRefund(true));
    sale.edit(settings -> settings.toBuilder().hold(Duration.ofMillis(50)).build(), Note.none());
    granted(sale.claim(ClaimRequest.of("鲍勃", "case", "3")));
    Await.until(() -> sale.get().items().get(1).held() == 0);
    sale.adjust(AdjustmentRequest.delta("phone", 1, "k"));
    sale.adjustAll(
        StockRequest.of(List.of(StockRequest.Line.stock("phone", 0)), "k").withClamp(true));
    sale.addItems(List.of(ItemSpec.of("cable", 1)), Note.none());
    sale.editItem("cable", item -> item.withName("Cable"), Note.none());
    assertThat(sale.claims(Query.all().withUser("鲍勃")).items()).hasSize(3);
    assertThat(sale.claims(Query.all().withState(ClaimState.EXPIRED)).items()).hasSize(1);
    sellEvent(sale);
    sellCodes(sale);
    return sale;
  }

  private static void sellEvent(Sale sale) {
    List<Limit> limits = List.of(Limit.of("device", 9).withPer("device").withTag("t"));
    sale.edit(
        settings ->
            settings.toBuilder().hold(Duration.ofHours(1)).waitlist(true).limits(limits).build(),
        Note.none());
    sale.addItems(
        IntStream.range(0, 70)
            .mapToObj(i -> ItemSpec.of("set/" + i, 2).withTags(List.of("t")))
            .toList(),
        Note.none());
    sale.pause(Note.none());
    sale.importClaims(List.of(ImportedClaim.of(1, "old", "set/2", "k", 1)), Note.none());
    sale.removeItem("set/3", Note.none());
    sale.resume(Note.none());
    Map<String, String> device = Map.of("device", "d");
    List<BasketRequest.Line> lines =
        List.of(new BasketRequest.Line("set/0", 2), new BasketRequest.Line("set/1", 1));
    Basket basket =
        ((BasketAccepted)
                sale.claimBasket(BasketRequest.of("cy", lines, "k").withIdentities(device)))
            .basket();
    sale.extendBasket(basket.id(), Duration.ofHours(2), Note.none());
    sale.confirmBasket(ConfirmRequest.of(basket.id()));
    Entry entry =
        ((Entered) sale.enter(ClaimRequest.of("dan", "set/0", "k").withIdentities(device))).entry();
    assertThat(sale.findEntry(entry.id()).orElseThrow().position()).isEqualTo(1);
    sale.refund(basket.claims().get(0).id(), new Refund(1, true), "r", Note.none());
    Await.until(() -> sale.entries(Query.all()).items().get(0).claim() != null);
    granted(sale.confirm(sale.entries(Query.all()).items().get(0).claim().id()));
    assertThat(((LocalCampaign) sale).userHistory(Query.all().withUser("cy")).items()).hasSize(1);
  }

  private static void sellCodes(Sale sale) {
    sale.addItems(List.of(ItemSpec.of("card", 0).withCodes(true)), Note.none());
    sale.addCodes("card", List.of("A", "B", "C"), "load", Note.none());
    List<BasketRequest.Line> cable = List.of(new BasketRequest.Line("cable", 1));
    String basket =
        ((BasketAccepted) sale.claimBasket(BasketRequest.of("eve", cable, "k"))).basket().id();
    sale.changeBasket(BasketChange.of(basket, List.of(new BasketRequest.Line("card", 1)), "k"));
    sale.confirmBasket(ConfirmRequest.of(basket));
    assertThat(sale.findBasket(basket).orElseThrow().claims().get(1).codes()).containsExactly("A");
    assertThat(sale.withdrawCodes("card", 1, "next", Note.none()).value()).containsExactly("B");
  }

  private static Lottery draw(Doorbuster node) {
    node.create(
        "wheel",
        Settings.draw().build(),
        List.of(ItemSpec.of("mug", 1).withProbability(BigDecimal.ONE)));
    Lottery wheel = node.lottery("wheel");
    assertThat(drawn(wheel.draw(DrawRequest.of("ann", "1"))).prize()).isEqualTo("mug");
    assertThat(drawn(wheel.draw(DrawRequest.of("ann", "2"))).prize()).isNull();
    assertThat(wheel.draws(Query.all()).items()).hasSize(2);
    return wheel;
  }
}
