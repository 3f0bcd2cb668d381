package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.ALREADY_EXISTS;
import static dev.doorbuster.Code.BELOW_COMMITTED;
import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.KEY_REUSED;
import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.NOT_PAUSED;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.Code.STOCK_CHANGED;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Repeating;
import dev.doorbuster.rig.Rig;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Adjusting stock, and adding and editing items, during a sale. */
abstract class StockCases extends Cases {
  StockCases(Rig rig) {
    super(rig);
  }

  @Test
  void anAdjustmentSentManyTimesUnderOneKeyCountsOnce() {
    open(10);
    Crowd crowd = Crowd.ofThreads(6, i -> either(i).adjust(delta(5, "restock")).repeated());
    assertThat(crowd.outcomes()).isEqualTo(Map.of("false", 1, "true", 5));
    granted(buy("ann"));
    a.end(NONE);
    Saved<Adjustment> again = b.adjust(delta(5, "restock"));
    assertThat(again.repeated()).isTrue();
    assertThat(again.value().delta()).isEqualTo(5);
    assertCounts(again.value().item(), 14, 0, 1);
  }

  @Test
  void anAdjustmentsKeyWithAnotherRequestIsRefused() {
    open(Settings.sale(), ItemSpec.of("phone", 10), ItemSpec.of("case", 10));
    a.adjust(delta(5, "k"));
    fails(KEY_REUSED, () -> b.adjust(delta(6, "k")));
    fails(KEY_REUSED, () -> b.adjust(AdjustmentRequest.delta("case", 5, "k")));
    fails(KEY_REUSED, () -> b.adjust(AdjustmentRequest.compareAndSet("phone", 15, 20, "k")));
    assertPhones(15, 0, 0);
  }

  @Test
  void compareAndSetGoesByTheStockWhichSalesDoNotChange() {
    open(100);
    granted(a.claim(phone("ann").withQuantity(30)));
    AdjustmentRequest to120 = AdjustmentRequest.compareAndSet("phone", 100, 120, "1");
    assertThat(b.adjust(to120).value().delta()).isEqualTo(20);
    assertThat(a.adjust(to120).repeated()).isTrue();
    assertThat(
            fails(
                STOCK_CHANGED,
                () -> a.adjust(AdjustmentRequest.compareAndSet("phone", 100, 90, "2"))))
        .hasMessageContaining("120");
    assertThat(a.adjust(AdjustmentRequest.compareAndSet("phone", 120, 120, "3")).value().delta())
        .isZero();
    assertPhones(90, 0, 30);
  }

  @Test
  void stockStaysBetweenWhatIsCommittedAndTheMost() {
    open(Settings.sale().hold(LONG_HOLD), 10);
    granted(a.confirm(granted(a.claim(phone("ann").withQuantity(3))).id()));
    granted(a.claim(phone("bob").withQuantity(2)));
    fails(BELOW_COMMITTED, () -> b.adjust(delta(-6, "k")));
    fails(BELOW_COMMITTED, () -> b.adjust(delta(-60, "k")));
    fails(INVALID, () -> b.adjust(delta(1_000_000_000_000L, "k")));
    fails(NOT_FOUND, () -> b.adjust(AdjustmentRequest.delta("tablet", 1, "k")));
    assertCounts(b.adjust(delta(-5, "k")).value().item(), 0, 2, 3);
    refused(SOLD_OUT, buy("cy"));
  }

  @Test
  void anExpiredHoldDoesNotBarACut() {
    open(Settings.sale().hold(SHORT_HOLD), 2);
    Await.pass(granted(a.claim(phone("ann").withQuantity(2))).expiresAt());
    assertCounts(a.adjust(delta(-2, "k")).value().item(), 0, 0, 0);
  }

  @Test
  void aRestockIsOnSaleAtOnceOnItsNodeAndWithinASecondOnTheOther() {
    open(0);
    assertThat(Crowd.buyers("u", 20, "phone", a, b).outcomes()).containsOnlyKeys("sold_out");
    a.adjust(delta(2, "restock"));
    assertCounts(a.availability().items().get(0), 2, 0, 0);
    granted(buy("ann"));
    Await.outStaleness();
    assertCounts(b.availability().items().get(0), 1, 0, 1);
    granted(b.claim(phone("bob")));
  }

  @Test
  void pausedOnlyBarsStockEditsWhileOpen() {
    open(
        Settings.sale()
            .stockEdits(StockEdits.PAUSED_ONLY)
            .startsAt(Instant.now().plusSeconds(3_600)),
        0);
    a.adjust(delta(1, "before the start"));
    a.edit(settings -> settings.toBuilder().startsAt(null).build(), NONE);
    List<ItemSpec> more = List.of(ItemSpec.of("case", 1));
    fails(NOT_PAUSED, () -> b.adjust(delta(5, "k")));
    fails(NOT_PAUSED, () -> b.addItems(more, NONE));
    fails(NOT_PAUSED, () -> b.checkItems(more));
    a.editItem("phone", spec -> spec.withName("Phone"), NONE);
    a.pause(NONE);
    b.adjust(delta(5, "k"));
    b.addItems(more, NONE);
    a.resume(NONE);
    assertThat(b.adjust(delta(5, "k")).repeated()).isTrue();
    assertThat(b.addItems(more, NONE).repeated()).isTrue();
    assertPhones(6, 0, 0);
  }

  @Test
  void adjustmentsAmidACrowdNeitherOversellNorStrand() {
    open(200);
    AtomicInteger edits = new AtomicInteger();
    AtomicLong stock = new AtomicLong(200);
    AtomicInteger sold = new AtomicInteger();
    Repeating.during(
        () -> sold.set(Crowd.buyers("u", 5_000, "phone", a, b).claims().size()),
        5,
        () -> {
          int edit = edits.getAndIncrement();
          try {
            stock.addAndGet(
                either(edit / 2).adjust(delta(edit % 2 == 0 ? 7 : -5, "e" + edit)).value().delta());
          } catch (DoorbusterException e) {
            assertThat(e.code()).isEqualTo(BELOW_COMMITTED);
          }
        });
    assertPhones(stock.get() - sold.get(), 0, sold.get());
    a.adjust(delta(1, "last"));
    int left = (int) stock.get() + 1 - sold.get();
    assertThat(Crowd.buyers("last", left + 3, "phone", a).outcomes())
        .isEqualTo(Map.of("granted", left, "sold_out", 3));
  }

  @Test
  void itemsAreAddedAllOrNoneAndKeepTheirOrder() {
    open(1);
    List<ItemSpec> more =
        List.of(
            ItemSpec.of("zebra", 2).withName("斑马 😀"), ItemSpec.of("apple", 3).withUserLimit(1));
    b.checkItems(more);
    assertThat(a.get().items()).hasSize(1);
    Saved<List<Item>> added = b.addItems(more, NONE);
    assertThat(added.repeated()).isFalse();
    assertThat(added.value()).extracting(Item::spec).isEqualTo(more);
    assertThat(a.addItems(more, NONE).repeated()).isTrue();

    List<ItemSpec> clash = List.of(ItemSpec.of("mango", 1), ItemSpec.of("apple", 4));
    assertThat(fails(ALREADY_EXISTS, () -> a.checkItems(clash))).hasMessageContaining("apple");
    fails(ALREADY_EXISTS, () -> a.addItems(clash, NONE));
    fails(INVALID, () -> a.addItems(List.of(ItemSpec.of("kiwi", 1), ItemSpec.of("kiwi", 2)), NONE));
    fails(
        INVALID,
        () -> a.addItems(List.of(ItemSpec.of("kiwi", 1).withProbability(BigDecimal.ONE)), NONE));
    assertThat(a.get().items()).extracting(Item::id).containsExactly("phone", "zebra", "apple");
    granted(a.claim(ClaimRequest.of("ann", "zebra", "k")));
  }

  @Test
  void anItemAddedOnOneNodeIsNeverUnknownToTheOther() {
    open(1);
    granted(b.claim(phone("ann")));
    a.addItems(List.of(ItemSpec.of("case", 1)), NONE);
    granted(b.claim(ClaimRequest.of("bob", "case", "k")));
  }

  @Test
  void editingAnItemLeavesItsIdStockAndCountsAlone() {
    open(10);
    granted(a.claim(phone("ann").withQuantity(4)));
    Item edited = b.editItem("phone", spec -> spec.withName("Phone, black").withUserLimit(4), NONE);
    assertThat(edited.spec())
        .isEqualTo(ItemSpec.of("phone", 10).withName("Phone, black").withUserLimit(4));
    assertThat(item(a, "phone").spec()).isEqualTo(edited.spec());
    fails(INVALID, () -> a.editItem("phone", spec -> ItemSpec.of("phone", 99), NONE));
    fails(INVALID, () -> a.editItem("phone", spec -> ItemSpec.of("tablet", 10), NONE));
    fails(NOT_FOUND, () -> a.editItem("tablet", spec -> spec.withName("Tablet"), NONE));
    assertPhones(6, 0, 4);
  }

  @Test
  void aCampaignTakesTenThousandItemsAndNoMore() {
    List<ItemSpec> items =
        IntStream.range(0, 10_001).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList();
    fails(INVALID, () -> nodeA.create(id, Settings.sale().build(), items));
    open(Settings.sale(), items.subList(0, 5_000).toArray(ItemSpec[]::new));
    a.addItems(items.subList(5_000, 10_000), NONE);
    fails(INVALID, () -> a.addItems(items.subList(10_000, 10_001), NONE));
    assertThat(b.get().items().stream().map(Item::spec).toList())
        .isEqualTo(items.subList(0, 10_000));
    assertThat(
            Crowd.of(500, i -> either(i).claimAsync(ClaimRequest.of("u" + i, "i" + i * 20, "k")))
                .outcomes())
        .isEqualTo(Map.of("granted", 500));
  }

  @Test
  void aThousandStocksChangeInOneCommitAndOnlyChangesAreEvents() {
    open(
        Settings.sale(),
        IntStream.range(0, 1_001).mapToObj(i -> ItemSpec.of("i" + i, 1)).toArray(ItemSpec[]::new));
    List<StockRequest.Line> lines =
        IntStream.range(0, 1_001)
            .mapToObj(i -> StockRequest.Line.delta("i" + i, -Inputs.STOCK_MAX))
            .toList();
    fails(INVALID, () -> StockRequest.of(lines, "k"));
    StockRequest cuts = StockRequest.of(lines.subList(0, 1_000), "k").withClamp(true);
    List<StockLevel> levels = a.adjustAll(cuts).value();
    assertThat(levels).hasSize(1_000).allMatch(level -> level.shortfall() == Inputs.STOCK_MAX - 1);
    assertThat(b.adjustAll(cuts).value()).isEqualTo(levels);
    assertThat(b.events(1, 1_000))
        .hasSize(1_000)
        .map(Event::at)
        .containsOnly(b.events(1, 1).get(0).at());

    StockRequest same = StockRequest.of(List.of(StockRequest.Line.stock("i0", 0)), "same");
    assertThat(a.adjustAll(same).repeated()).isFalse();
    assertThat(b.events(1_001, 9)).isEmpty();
    // A late repeat of a request that changed nothing must not undo what came after it.
    b.adjust(AdjustmentRequest.delta("i0", 7, "same"));
    assertThat(b.adjustAll(same).value().get(0).stock()).isEqualTo(7);
  }

  @Test
  void aClampedCutDuringARushLeavesNothingOnSale() {
    open(400);
    granted(buy("first"));
    StockRequest cut =
        StockRequest.of(List.of(StockRequest.Line.delta("phone", -450)), "k").withClamp(true);
    Crowd crowd =
        Crowd.of(
            200,
            i ->
                i == 100
                    ? CompletableFuture.supplyAsync(() -> b.adjustAll(cut).repeated())
                    : either(i).claimAsync(phone("u" + i)));
    long sold = 1L + crowd.outcomes().getOrDefault("granted", 0);
    assertPhones(0, 0, sold);
    assertThat(a.adjustAll(cut).value().get(0).shortfall()).isEqualTo(50 + sold);
  }

  private static AdjustmentRequest delta(long delta, String key) {
    return AdjustmentRequest.delta("phone", delta, key);
  }
}
