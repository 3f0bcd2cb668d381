package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketRequest.Line;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.Release;
import dev.doorbuster.Report;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import dev.doorbuster.Subscription;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.IssuedKey;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.Right;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What code written against {@link DoorbusterApi} must see, however that was built. */
abstract class BehaviourCases {
  private static final String ITEM = "A/B 10%+茶";
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Note NOTE = Note.because("why & when").by("me");

  private final LocalNode node;
  private final DoorbusterApi api;
  private final DoorbusterApi other;
  private final String id = UUID.randomUUID().toString();
  private final String user = "安 +&/" + id;
  private final Sale sale;

  /** The other is built the other way, on the same ledger. */
  BehaviourCases(LocalNode node, DoorbusterApi api, DoorbusterApi other) {
    this.node = node;
    this.api = api;
    this.other = other;
    this.sale = api.sale(id);
  }

  @AfterEach
  void bothReadTheSameRecords() {
    if (api.campaigns(Query.all().withCampaigns(List.of(id)).withLimit(1000)).items().isEmpty()) {
      return;
    }
    same(it -> it.campaign(id).get());
    same(it -> it.campaign(id).events(0, 1000));
    same(it -> it.campaign(id).claims(Query.all()));
    same(it -> it.campaign(id).audit());
    same(it -> it.user(user, Query.all().withCampaigns(List.of(id))));
    assertThat(sale.audit().balanced()).isTrue();
  }

  @Test
  void aClaimIsGrantedRepeatedAndRefused() {
    open(Settings.sale().limits(List.of(Limit.of("device", 2).withPer("device"))), 3);
    ClaimRequest request =
        ClaimRequest.of(user, ITEM, " \"order\\1\" ")
            .withQuantity(2)
            .withReference("r")
            .withIdentities(Map.of("device", "d"));
    Granted first = (Granted) sale.claim(request);
    Granted again = (Granted) sale.claimAsync(request).toCompletableFuture().join();

    assertThat(List.of(first.repeated(), again.repeated())).containsExactly(false, true);
    assertThat(first.claim())
        .isEqualTo(again.claim())
        .extracting(Claim::key, Claim::reference)
        .containsExactly(request.key(), "r");
    assertThat(sale.findClaim(first.claim().id())).contains(first.claim());
    refused(Code.KEY_REUSED, sale.claim(request.withQuantity(1)));
    ClaimRequest bob = ClaimRequest.of("bob", ITEM, "k").withIdentities(Map.of("device", "d"));
    assertThat(refused(Code.USER_LIMIT, sale.claim(bob)).limit()).isEqualTo("device");
    ClaimRequest greedy = bob.withQuantity(2).withIdentities(Map.of("device", "e"));
    assertThat(refused(Code.SOLD_OUT, sale.claim(greedy)).available()).isEqualTo(1);
    same(it -> it.sale(id).claim(greedy));
    assertThat(sale.availability().item(ITEM).orElseThrow().sold()).isEqualTo(2);
  }

  @Test
  void aMembersCartChangesAndIsPaidWithCodes() {
    Settings.Builder presale =
        Settings.sale()
            .hold(HOUR)
            .startsAt(Instant.parse("2999-01-01T00:00:00Z"))
            .earlyAccess(Map.of("gold", Instant.EPOCH))
            .entriesPerUser(1);
    api.create(id, presale.build(), List.of(ItemSpec.of(ITEM, 0).withCodes(true)));
    assertThat(sale.addCodes(ITEM, List.of("A", "\"卡\" 2", "A", "C", "D"), "k", NOTE).value())
        .extracting(CodeCounts::added, CodeCounts::duplicates)
        .containsExactly(4L, 1L);
    List<BasketRequest.Line> one = List.of(new BasketRequest.Line(ITEM, 1));
    List<BasketRequest.Line> two = List.of(new BasketRequest.Line(ITEM, 2));
    refused(Code.NOT_STARTED, sale.claim(ClaimRequest.of(user, ITEM, "k")));
    String basket =
        ((BasketAccepted) sale.claimBasket(BasketRequest.of(user, one, "k").withTier("gold")))
            .basket()
            .id();

    for (boolean repeated : List.of(false, true)) {
      assertThat(
              ((BasketAccepted) sale.changeBasket(BasketChange.of(basket, two, "k").withNote(NOTE)))
                  .repeated())
          .isEqualTo(repeated);
    }
    refused(Code.BASKET_CHANGED, sale.confirmBasket(ConfirmRequest.of(basket).withLines(one)));
    Basket paid =
        ((BasketAccepted) sale.confirmBasket(ConfirmRequest.of(basket).withLines(two))).basket();

    assertThat(paid.claims().get(0).codes()).containsExactly("A", "\"卡\" 2");
    assertThat(paid.toString()).doesNotContain("卡");
    assertThat(sale.withdrawCodes(ITEM, List.of("A", "D"), "named", NOTE).value())
        .containsExactly("D");
    assertThat(sale.claim(ClaimRequest.of("bob", ITEM, "k").withTier("gold")))
        .isInstanceOf(Granted.class);
    assertThat(sale.withdrawCodes(ITEM, 5, "next", NOTE).value()).isEmpty();
    sale.edit(
        settings -> settings.toBuilder().earlyAccess(Map.of("silver", Instant.EPOCH)).build(),
        NOTE);
    assertThat(sale.get().settings().earlyAccess()).containsOnlyKeys("silver");
  }

  @Test
  void aHoldIsExtendedConfirmedAndRefunded() {
    open(Settings.sale().hold(HOUR), 5);
    Claim held = ((Granted) sale.claim(ClaimRequest.of(user, ITEM, "k").withQuantity(3))).claim();

    assertThat(((Granted) sale.extend(held.id(), HOUR.multipliedBy(2), NOTE)).claim().expiresAt())
        .isAfter(held.expiresAt());
    assertThat(((Granted) sale.confirm(held.id())).repeated()).isFalse();
    assertThat(((Granted) sale.confirm(held.id())).repeated()).isTrue();
    refused(Code.CLAIM_CONFIRMED, sale.cancel(held.id()));
    assertThat(
            ((Refunded) sale.refund(held.id(), new Refund(1, false), "r", NOTE)).claim().refunded())
        .isEqualTo(1);
    refused(Code.OVER_REFUND, sale.refund(held.id(), new Refund(3, true), "s", NOTE));
    CancelRequest refund = CancelRequest.of(held.id()).withRefund(true).withNote(NOTE);
    assertThat(((Cancelled) sale.cancel(refund)).repeated()).isFalse();
    assertThat(((Cancelled) sale.cancel(refund)).repeated()).isTrue();
    refused(Code.CLAIM_CANCELLED, sale.claim(ClaimRequest.of(user, ITEM, "k").withQuantity(3)));
    assertThat(sale.events(sale.get().version() - 1, 1).get(0).note().reason())
        .isEqualTo(NOTE.reason());
  }

  @Test
  void aRepeatThatFindsItsHoldExpiredIsNoGrant() {
    open(Settings.sale().hold(HOUR), 5);
    ClaimRequest claim = ClaimRequest.of(user, ITEM, "claim");
    BasketRequest basket = BasketRequest.of(user, List.of(new Line(ITEM, 2)), "basket");
    String late = ((Granted) sale.claim(claim)).claim().id();
    sale.claimBasket(basket);
    node.advance(HOUR);

    refused(Code.HOLD_EXPIRED, sale.claim(claim));
    refused(Code.HOLD_EXPIRED, sale.claimBasket(basket));
    same(it -> it.sale(id).claim(claim));
    same(it -> it.sale(id).claimBasket(basket));
    refused(Code.HOLD_EXPIRED, sale.confirm(late));
    assertThat(sale.confirm(ConfirmRequest.of(late).withIfAvailable(true)))
        .isInstanceOf(Granted.class);
  }

  @Test
  void aBasketIsChangedWholeAndAnEntryWaits() {
    open(Settings.sale().hold(HOUR).waitlist(true), 1);
    BasketRequest request =
        BasketRequest.of(user, List.of(new Line(ITEM, 1)), "k").withReference("r");
    Basket basket = ((BasketAccepted) sale.claimBasket(request)).basket();
    assertThat(
            refused(Code.SOLD_OUT, sale.claimBasket(BasketRequest.of("bob", request.lines(), "k")))
                .lines())
        .extracting(Refused::item, Refused::held)
        .containsExactly(tuple(ITEM, 1L));

    Entry entry = ((Entered) sale.enter(ClaimRequest.of(user, ITEM, "wait"))).entry();
    assertThat(sale.findEntry(entry.id()).orElseThrow().position()).isEqualTo(1);
    assertThat(sale.withdraw(entry.id(), NOTE).repeated()).isFalse();
    assertThat(sale.withdraw(entry.id(), NOTE).repeated()).isTrue();
    assertThat(sale.entries(Query.all().withEntryState(EntryState.WITHDRAWN)).items()).hasSize(1);

    assertThat(sale.extendBasket(basket.id(), HOUR.multipliedBy(2), NOTE))
        .isInstanceOf(BasketAccepted.class);
    assertThat(((BasketAccepted) sale.confirmBasket(ConfirmRequest.of(basket.id()))).repeated())
        .isFalse();
    assertThat(((BasketAccepted) sale.confirmBasket(ConfirmRequest.of(basket.id()))).repeated())
        .isTrue();
    sale.cancelBasket(CancelRequest.of(basket.id()).withRefund(true));
    assertThat(sale.findBasket(basket.id()).orElseThrow().state()).isEqualTo(ClaimState.CANCELLED);
    same(it -> it.sale(id).findBasket(basket.id()).orElseThrow());
  }

  @Test
  void manyStocksChangeAtOnceOrNotAtAll() {
    api.create(id, Settings.sale().build(), List.of(ItemSpec.of("a", 400), ItemSpec.of("b", 5)));
    sale.claim(ClaimRequest.of("ann", "a", "k").withQuantity(20));
    List<StockRequest.Line> lines =
        List.of(
            StockRequest.Line.stock("b", 0),
            StockRequest.Line.delta("a", -450).withExpectedStock(400));
    fails(Code.BELOW_COMMITTED, () -> sale.adjustAll(StockRequest.of(lines, "k")));
    assertThat(sale.get().items()).map(Item::stock).containsExactly(400L, 5L);

    StockRequest clamped = StockRequest.of(lines, "k").withClamp(true);
    for (boolean repeat : List.of(false, true)) {
      Saved<List<StockLevel>> saved = sale.adjustAll(clamped);
      assertThat(saved.repeated()).isEqualTo(repeat);
      assertThat(saved.value())
          .map(level -> level.item() + " " + level.stock() + " " + level.shortfall())
          .containsExactly("b 0 0", "a 20 70");
    }
    fails(Code.KEY_REUSED, () -> sale.adjustAll(clamped.withClamp(false)));
    fails(Code.STOCK_CHANGED, () -> sale.adjustAll(StockRequest.of(lines, "other")));
  }

  @Test
  void anOperatorEditsAdjustsEndsAndDeletes() {
    Rule rule = Rule.of(Algorithm.TOKEN_BUCKET, 5, HOUR);
    Settings settings =
        Settings.sale()
            .name("名")
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .userLimit(2)
            .rateLimit(rule.withBurst(9))
            .build();
    ItemSpec paced =
        ItemSpec.of(ITEM, 9).withName("n").withRelease(Release.of(node.now(), HOUR, 4));
    assertThat(api.create(id, settings, List.of(paced), NOTE).value().settings())
        .isEqualTo(settings);
    assertThat(api.create(id, settings, List.of(paced), NOTE).repeated()).isTrue();
    fails(Code.ALREADY_EXISTS, () -> api.create(id, settings, List.of()));

    Settings wanted = settings.toBuilder().userLimit(null).rateLimit(rule).hold(HOUR).build();
    AtomicInteger runs = new AtomicInteger();
    Campaign edited =
        sale.edit(
            current -> {
              if (runs.incrementAndGet() == 1) {
                other.campaign(id).edit(it -> it.toBuilder().name("first").build(), NOTE);
              }
              return wanted;
            },
            NOTE);
    assertThat(edited.settings()).isEqualTo(wanted);
    assertThat(runs).hasValue(2);
    fails(Code.STALE, () -> sale.edit(1, current -> settings, NOTE));
    assertThat(sale.edit(edited.revision(), current -> settings, NOTE).settings())
        .isEqualTo(settings);

    List<ItemSpec> more = List.of(ItemSpec.of("b", 1), ItemSpec.of("c", 2).withTags(List.of("t")));
    sale.checkItems(more);
    fails(Code.ALREADY_EXISTS, () -> sale.checkItems(List.of(ItemSpec.of(ITEM, 1))));
    assertThat(sale.addItems(more, NOTE).repeated()).isFalse();
    assertThat(sale.addItems(more, NOTE).value()).map(Item::spec).isEqualTo(more);
    assertThat(sale.editItem(ITEM, it -> it.withName(null).withUserLimit(1), NOTE).spec())
        .isEqualTo(paced.withName(null).withUserLimit(1));
    fails(Code.INVALID, () -> sale.editItem(ITEM, it -> it.withStock(1), NOTE));
    fails(Code.NOT_FOUND, () -> sale.editItem("none", it -> it, NOTE));
    sale.removeItem("c", NOTE);
    assertThat(sale.adjust(AdjustmentRequest.delta("b", 4, "d")).value().item().stock())
        .isEqualTo(5);
    assertThat(sale.adjust(AdjustmentRequest.compareAndSet("b", 5, 2, "e")).value().delta())
        .isEqualTo(-3);
    fails(Code.STOCK_CHANGED, () -> sale.adjust(AdjustmentRequest.compareAndSet("b", 5, 2, "f")));

    assertThat(sale.pause(NOTE).state()).isEqualTo(CampaignState.PAUSED);
    refused(Code.PAUSED, sale.claim(ClaimRequest.of(user, "b", "k")));
    assertThat(sale.resume(NOTE).state()).isEqualTo(CampaignState.OPEN);
    assertThat(sale.end(NOTE).state()).isEqualTo(CampaignState.ENDED);
    same(
        it ->
            it.campaigns(Query.all().withLiveFirst(true).withLimit(1000)).items().stream()
                .map(Campaign::id)
                .toList());
    bothReadTheSameRecords();
    sale.delete();
    fails(Code.GONE, sale::get);
  }

  @Test
  void aCrowdGetsTheStockAndListsAreReadLazily() {
    open(Settings.sale(), 25);
    var calls =
        IntStream.range(0, 600)
            .mapToObj(i -> sale.claimAsync(ClaimRequest.of("u" + i, ITEM, "k")))
            .toList();
    assertThat(calls)
        .filteredOn(call -> call.toCompletableFuture().join() instanceof Granted)
        .hasSize(25);

    AtomicInteger pages = new AtomicInteger();
    Query query = Query.all().withLimit(10).withItem(ITEM).withState(ClaimState.CONFIRMED);
    assertThat(
            query.stream(
                    page -> {
                      pages.incrementAndGet();
                      return sale.claims(page);
                    })
                .limit(11))
        .hasSize(11);
    assertThat(pages).hasValue(2);
    assertThat(query.stream(sale::claims)).hasSize(25).doesNotHaveDuplicates();
  }

  @Test
  void aUserWhoCallsTooOftenHearsItAtOnce() {
    open(Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 1, HOUR)), 5);
    sale.claim(ClaimRequest.of(user, ITEM, "1"));
    assertThat(
            refused(Code.RATE_LIMITED, sale.claim(ClaimRequest.of(user, ITEM, "2"))).retryAfter())
        .isBetween(HOUR.minusMinutes(5), HOUR);
  }

  @Test
  void aSaleIsReportedOnAndAnOrderFound() {
    open(Settings.sale(), 2);
    Claim claim =
        ((Granted)
                sale.claim(ClaimRequest.of(user, ITEM, "k").withQuantity(2).withReference("r&1")))
            .claim();
    Report report = sale.report(Query.all());
    assertThat(report.items())
        .containsExactly(
            new Report.OfItem(
                ITEM,
                2,
                new Report.Claims(0, 1, 0, 0),
                new Report.Units(0, 2, 0, 0, 0),
                claim.createdAt(),
                0));
    assertThat(sale.timeline(claim.createdAt(), claim.createdAt().plusMillis(1)))
        .containsExactly(
            new Report.Point(
                Instant.ofEpochSecond(claim.createdAt().getEpochSecond()), 1, 1, Map.of(), 0));
    assertThat(sale.claims(Query.all().withOrder("r&1")).items()).containsExactly(claim);
    assertThat(sale.claims(Query.all().withReference("k")).items()).isEmpty();
  }

  @Test
  void earlierClaimsAreImported() {
    open(Settings.sale(), 5);
    List<ImportedClaim> rows =
        List.of(
            ImportedClaim.of(1, "007", ITEM, "1e5", 1),
            new ImportedClaim(
                2,
                user,
                ITEM,
                "=k",
                3,
                ClaimState.CONFIRMED,
                1,
                "r",
                Instant.parse("2020-01-02T03:04:05.678Z"),
                null));
    assertThat(sale.checkClaims(rows).imported()).isEqualTo(2);
    assertThat(sale.importClaims(List.of(), NOTE).imported()).isZero();
    assertThat(sale.importClaims(rows, NOTE).imported()).isEqualTo(2);
    assertThat(sale.importClaims(rows, NOTE).skipped()).isEqualTo(2);
    assertThat(sale.claims(Query.all().withUser(user).withKey("=k")).items())
        .singleElement()
        .extracting(Claim::createdAt, Claim::refunded)
        .containsExactly(rows.get(1).createdAt(), 1);
    fails(
        Code.INVALID,
        () -> sale.importClaims(List.of(ImportedClaim.of(1, "z", ITEM, "k", 9)), NOTE));
  }

  @Test
  void aWheelIsSpunAndProved(@TempDir Path folder) throws IOException {
    api.create(
        id,
        Settings.draw().chancesPerDay(1).tiers(List.of("gold")).build(),
        List.of(
            ItemSpec.of(ITEM, 2)
                .withProbability(new BigDecimal("0.000000001"))
                .withTiers(Map.of("gold", BigDecimal.ONE))));
    Lottery wheel = api.lottery(id);
    DrawRequest gold = DrawRequest.of(user, "1").withTier("gold");
    assertThat(((Drawn) wheel.draw(gold)).draw().prize()).isEqualTo(ITEM);
    assertThat(((Drawn) wheel.draw(gold)).repeated()).isTrue();
    refused(Code.NO_CHANCES, wheel.draw(DrawRequest.of(user, "2")));
    assertThat(wheel.giveChances(user, 3, "g", NOTE).value().count()).isEqualTo(3);
    same(it -> it.lottery(id).chances(user));
    assertThat(
            ((DrawnBatch) wheel.drawBatch(DrawRequest.of(user, "3").withTier("gold"), 3)).draws())
        .hasSize(3);
    assertThat(wheel.draws(Query.all().withItem(ITEM)).items()).hasSize(2);

    fails(Code.NOT_ENDED, () -> wheel.writeProof(OutputStream.nullOutputStream()));
    wheel.end(NOTE);
    try (OutputStream out = Files.newOutputStream(folder.resolve("proof"))) {
      wheel.writeProof(out);
    }
    assertThat(Proof.verify(folder.resolve("proof")))
        .extracting(Proof::valid, Proof::draws)
        .containsExactly(true, 4L);
  }

  @Test
  void aRaffleIsDrawnAndProved(@TempDir Path folder) throws IOException {
    open(Settings.sale().hold(HOUR).raffle(new Raffle(node.now().plus(HOUR), "dice")), 1);
    node.advance(HOUR);
    assertThat(sale.drawRaffle("4", NOTE).repeated()).isFalse();
    assertThat(sale.drawRaffle("4", NOTE).repeated()).isTrue();
    try (OutputStream out = Files.newOutputStream(folder.resolve("proof"))) {
      sale.writeRaffleProof(out);
    }
    assertThat(Proof.verify(folder.resolve("proof")).randomness()).isEqualTo("4");
  }

  @Test
  void aMistakeIsThrownWithItsCodeAndField() {
    CampaignHandle none = api.campaign(id);
    fails(Code.NOT_FOUND, none::get);
    fails(Code.NOT_FOUND, () -> none.findClaim("1"));
    open(Settings.sale(), 1);
    assertThat(List.of("1", "", "..", "a/b")).allMatch(claim -> sale.findClaim(claim).isEmpty());
    fails(Code.NOT_FOUND, () -> sale.confirm("a/b"));
    fails(Code.NOT_FOUND, () -> sale.claim(ClaimRequest.of(user, "none", "k")));
    fails(Code.INVALID, () -> sale.entries(Query.all().withState(ClaimState.HELD)));
    fails(Code.INVALID, () -> api.campaigns(Query.all().withUser(user)));
    assertThatThrownBy(() -> sale.claims(Query.all().withAfter("?")))
        .isInstanceOfSatisfying(
            DoorbusterException.class, e -> assertThat(e.field()).isEqualTo("after"))
        .hasMessageStartingWith("after \"?\"");
  }

  @Test
  void aLimiterAllowsRefusesAndIsReset() {
    Policy policy =
        Policy.of(
            id,
            Rule.of(Algorithm.SLIDING_LOG, 3, HOUR),
            Rule.of(Algorithm.TOKEN_BUCKET, 9, HOUR).withBurst(20));
    Limiter limiter = api.limits().limiter(id);
    fails(Code.NOT_FOUND, () -> limiter.acquire(user));
    assertThat(List.of(api.limits().put(policy), api.limits().put(policy)))
        .containsExactly(true, false);
    assertThat(api.limits().get(id)).contains(policy);
    assertThat(api.limits().list()).contains(policy);

    assertThat(limiter.acquire(user, 3))
        .extracting(Decision::allowed, Decision::limit, Decision::remaining)
        .containsExactly(true, 3L, 0L);
    for (Decision refusal :
        List.of(limiter.acquireAsync(user).toCompletableFuture().join(), limiter.peek(user))) {
      assertThat(refusal.allowed()).isFalse();
      assertThat(refusal.retryAfter()).isBetween(HOUR.minusMinutes(5), HOUR);
    }
    assertThat(limiter.peekEach(user)).map(Decision::limit).containsExactly(3L, 9L);
    fails(Code.INVALID, () -> limiter.acquire(user, 4));
    limiter.reset(user);
    assertThat(limiter.peek(user).remaining()).isEqualTo(3);
    assertThat(List.of(api.limits().delete(id), api.limits().delete(id)))
        .containsExactly(true, false);
    assertThat(api.limits().get(id)).isEmpty();
  }

  @Test
  void aSubscriptionHearsWhatItWantsAndKeepsItsPlace() {
    open(Settings.sale(), 5);
    EventFilter filter = EventFilter.all().withTypes(List.of("claim.*")).withCampaigns(List.of(id));
    for (String buyer : List.of("ann", "bo")) {
      sale.claim(ClaimRequest.of(buyer, ITEM, "k"));
      List<Event> heard = new CopyOnWriteArrayList<>();
      try (Subscription subscription = api.subscribe(id, filter, heard::addAll)) {
        fails(Code.ALREADY_EXISTS, () -> api.subscribe(id, filter, heard::addAll));
        Await.until(() -> api.subscriptions().stream().allMatch(backlog -> backlog.events() == 0));
        assertThat(subscription.delivering()).isTrue();
      }
      assertThat(heard).map(event -> ((Claim) event.data()).user()).containsExactly(buyer);
    }
    same(DoorbusterApi::subscriptions);
    api.removeSubscription(id);
    fails(Code.NOT_FOUND, () -> api.removeSubscription(id));
  }

  @Test
  void aKeyIsMadeListedAndRevoked() {
    KeySpec spec =
        KeySpec.of(id, KeyRole.APP)
            .withRights(List.of(Right.ADJUST))
            .withCampaigns(List.of("b", "a"))
            .withExpiry(node.now().plus(HOUR));
    IssuedKey issued = api.keys().create(spec, NOTE);
    assertThat(issued.key())
        .extracting(AccessKey::campaigns, AccessKey::expiresAt, AccessKey::can)
        .containsExactly(spec.campaigns(), spec.expiresAt(), spec.can());
    assertThat(issued.toString()).doesNotContain(issued.secret());
    fails(Code.ALREADY_EXISTS, () -> api.keys().create(spec, NOTE));
    same(it -> it.keys().list(Query.all()));
    api.keys().revoke(id, NOTE);
    assertThat(api.keys().list(Query.all()).items()).map(AccessKey::name).doesNotContain(id);
    same(
        it ->
            it.keys().log(Query.all()).items().stream()
                .filter(row -> row.subject().equals(id))
                .toList());
  }

  private void open(Settings.Builder settings, long stock) {
    api.create(id, settings.build(), List.of(ItemSpec.of(ITEM, stock)));
  }

  private static Refused refused(Code code, Object result) {
    assertThat(result)
        .isInstanceOfSatisfying(Refused.class, it -> assertThat(it.code()).isEqualTo(code));
    return (Refused) result;
  }

  private static void fails(Code code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            DoorbusterException.class,
            e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
  }

  private void same(Function<DoorbusterApi, Object> read) {
    assertThat(values(read.apply(api))).isEqualTo(values(read.apply(other)));
  }

  /** Calls every getter of the API's interfaces, so that one which JSON leaves out is noticed. */
  private static Object values(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(BehaviourCases::values).toList();
    }
    Map<String, Object> byGetter = new TreeMap<>();
    for (Class<?> type : value == null ? new Class<?>[0] : value.getClass().getInterfaces()) {
      for (Method getter : type.getMethods()) {
        if (type.getName().matches("dev\\.doorbuster\\.(\\w+\\.)?\\w+")
            && getter.getParameterCount() == 0) {
          try {
            byGetter.put(getter.getName(), values(getter.invoke(value)));
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(getter.toString(), e);
          }
        }
      }
    }
    return byGetter.isEmpty() ? value : byGetter;
  }
}
