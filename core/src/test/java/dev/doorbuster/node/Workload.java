package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EventFilter;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Receivers;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.StockRequest;
import dev.doorbuster.Subscription;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Proofs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.RowMeter;
import dev.doorbuster.rig.Soon;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Fills a ledger to a size, in users, in one user's history, in a line and in items, and counts
 * what each operation then reads. A cost's name has the methods and the due work that it covers.
 */
final class Workload {
  record Cost(long rows, boolean answerGrows) {}

  private static final Note NONE = Note.none();
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Instant FAR = Instant.parse("2999-01-01T00:00:00Z");
  private static final Query PAGE = Query.all().withLimit(10);
  private static final String REGULAR = "regular";

  private final Rig rig;
  private final Ledger ledger;
  private final int size;
  private final RowMeter meter;
  private final Map<String, Cost> costs = new LinkedHashMap<>();
  private Doorbuster node;
  private List<Claim> held;

  Workload(Rig rig, Ledger ledger, int size) {
    this.rig = rig;
    this.ledger = ledger;
    this.size = size;
    this.meter = new RowMeter(ledger);
  }

  Map<String, Cost> run() {
    // Another node does the filling, so that the measured one has no rows in memory.
    try (Doorbuster filler = rig.builder().build()) {
      node = filler;
      fill();
    }
    if (ledger == Ledger.POSTGRESQL) {
      // With no statistics, it takes a campaign of this size for a few rows, and any index will do.
      rig.database().execute("ANALYZE");
    }
    try (Doorbuster measured =
        rig.builder().ledger(meter.on(rig.database().dataSource(8))).build()) {
      node = measured;
      whole("availability, and the first claim", this::load);
      costs.put("timers", new Cost(meter.ofTimers(() -> Await.sleep(600)), true));
      purchases();
      lists();
      operators();
      line();
      wheel();
      raffle();
      room();
      access();
      delivery();
      ending();
    }
    return costs;
  }

  private String id(String name) {
    return name + size;
  }

  private Sale sale(String name) {
    return node.sale(id(name));
  }

  private void fill() {
    Settings.Builder line = Settings.sale().hold(HOUR).waitlist(true);
    node.create(
        id("sale"),
        Settings.sale()
            .hold(HOUR)
            .waitlist(true)
            .limits(List.of(Limit.of("phones", 1_000_000).withTag("phone")))
            .build(),
        List.of(
            ItemSpec.of("phone", 1_000_000).withTags(List.of("phone")).withUserLimit(1_000_000),
            ItemSpec.of("case", 1_000_000),
            ItemSpec.of("rare", 20),
            ItemSpec.of("none", 0),
            ItemSpec.of("card", 0).withCodes(true)));
    Sale sale = sale("sale");
    held = crowd(size, i -> sale.claimAsync(request("u" + i, "phone", "k"))).claims();
    crowd(size / 2, i -> sale.confirmAsync(ConfirmRequest.of(held.get(i).id())));
    crowd(size / 2, i -> sale.refundAsync(held.get(i).id(), new Refund(1, true), "r", NONE));
    crowd(size, i -> sale.claimAsync(request(REGULAR, "phone", "k" + i)));
    crowd(20, i -> sale.claimAsync(request("first" + i, "rare", "k")));
    crowd(size, i -> sale.enterAsync(request("w" + i, "rare", "k"), 1));
    sale.addCodes("card", IntStream.range(0, size).mapToObj(i -> "c" + i).toList(), "k", NONE);

    node.create(id("items"), line.startsAt(FAR).build(), items(2 * size, 1));
    crowd(4 * size, i -> sale("items").enterAsync(request("u" + i, "i" + i % (2 * size), "k"), 1));

    node.create(
        id("raffle"),
        line.startsAt(null).raffle(new Raffle(FAR, "a beacon")).build(),
        items(2, 10));
    crowd(size, i -> sale("raffle").enterAsync(request("u" + i, "i" + i % 2, "k"), 1));

    node.create(
        id("wheel"),
        Settings.draw().build(),
        List.of(ItemSpec.of("mug", 1_000_000).withProbability(new BigDecimal("0.5"))));
    Lottery wheel = node.lottery(id("wheel"));
    crowd(size, i -> wheel.drawAsync(DrawRequest.of(i % 2 == 0 ? REGULAR : "u" + i, "k" + i)));

    node.create(
        id("room"), Settings.sale().room(Room.perMinute(600_000)).build(), items(1, 1_000_000));
    admit(size / 4);

    for (int i = 0; i < size / 20; i++) {
      sale.adjust(AdjustmentRequest.delta("case", 1, "k" + i));
      node.create(id("other" + i + "-"), Settings.sale().build(), List.of());
      node.keys().create(KeySpec.of(id("key" + i + "-"), KeyRole.VIEWER), NONE);
      node.keys().revoke(id("key" + i + "-"), NONE);
    }
  }

  private void load() {
    for (String name : List.of("sale", "items", "raffle", "wheel", "room")) {
      node.campaign(id(name)).availability();
    }
    granted(sale("sale").claim(request("newcomer", "phone", "k")));
    node.lottery(id("wheel")).draw(DrawRequest.of("newcomer", "k"));
    admit(1);
    node.keys();
    // The filters of users load in the background.
    Await.until("all is loaded", () -> meter.of(() -> Await.sleep(300)) == 0);
  }

  private void purchases() {
    Sale sale = sale("sale");
    for (String user : List.of("u1", REGULAR)) {
      String by = ", by " + user;
      String claim =
          flat("claim" + by, () -> granted(sale.claim(request(user, "phone", "new")))).id();
      flat("a repeat" + by, () -> Answers.repeated(sale.claim(request(user, "phone", "new"))));
      flat("extend" + by, () -> granted(sale.extend(claim, HOUR.plus(HOUR), NONE)));
      flat("confirm" + by, () -> granted(sale.confirm(claim)));
      flat("refund" + by, () -> (Refunded) sale.refund(claim, new Refund(1, false), "r", NONE));
      flat("findClaim" + by, () -> sale.findClaim(claim).orElseThrow());
      List<BasketRequest.Line> cart = List.of(line("phone"), line("card"));
      String basket =
          flat(
                  "claimBasket" + by,
                  () -> (BasketAccepted) sale.claimBasket(BasketRequest.of(user, cart, "cart")))
              .basket()
              .id();
      BasketChange change = BasketChange.of(basket, List.of(line("card"), line("case")), "k");
      flat("changeBasket" + by, () -> (BasketAccepted) sale.changeBasket(change));
      flat(
          "extendBasket" + by,
          () -> (BasketAccepted) sale.extendBasket(basket, HOUR.plus(HOUR), NONE));
      flat(
          "confirmBasket" + by,
          () -> (BasketAccepted) sale.confirmBasket(ConfirmRequest.of(basket)));
      flat("findBasket" + by, () -> sale.findBasket(basket).orElseThrow());
      flat(
          "cancelBasket" + by,
          () -> (BasketAccepted) sale.cancelBasket(CancelRequest.of(basket).withRefund(true)));
      String entry =
          flat("enter" + by, () -> (Entered) sale.enter(request(user, "none", "e"))).entry().id();
      flat(
          "entering again" + by,
          () -> Answers.refused(Code.ALREADY_ENTERED, sale.enter(request(user, "none", "f"))));
      flat("withdraw" + by, () -> sale.withdraw(entry, NONE));
      List<ImportedClaim> old = List.of(ImportedClaim.of(1, user, "phone", "old", 1));
      flat("checkClaims" + by, () -> sale.checkClaims(old));
      flat("importClaims" + by, () -> sale.importClaims(old, NONE));
    }
    flat("cancel", () -> Answers.cancelled(sale.cancel(held.get(size - 1).id())));
    flat(
        "repeats at once",
        () -> crowd(30, i -> sale.claimAsync(request(REGULAR, "phone", "k" + i))),
        30);
  }

  private void lists() {
    Sale sale = sale("sale");
    LocalCampaign local = node.campaign(id("sale"));
    Query ofRegular = PAGE.withUser(REGULAR);
    flat("get", sale::get);
    flat("claims", () -> sale.claims(PAGE.withAfter(sale.claims(PAGE).next())));
    flat("claims of a user", () -> sale.claims(ofRegular.withAfter(sale.claims(ofRegular).next())));
    flat("claims of a user who has few", () -> sale.claims(PAGE.withUser("u2")));
    flat("claims under a key", () -> sale.claims(ofRegular.withKey("k7")));
    whole("claims, all", () -> everyPage(sale::claims, Query.all()));
    whole("claims of a user, all", () -> everyPage(sale::claims, ofRegular.withLimit(100)));
    // No index serves these, since each would slow every grant. They make one pass, page by page.
    whole(
        "claims by state",
        () -> everyPage(sale::claims, Query.all().withState(ClaimState.CANCELLED)));
    whole("claims by reference", () -> everyPage(sale::claims, PAGE.withReference("none")));
    whole("userHistory", () -> everyPage(local::userHistory, ofRegular));
    flat("user", () -> node.user(REGULAR, PAGE.withCampaigns(List.of(id("sale"), id("wheel")))));
    flat("events", () -> sale.events(size, 10));
    whole("events, all", () -> Answers.feed(sale));
    flat("history", () -> local.history(PAGE.withLimit(3)));
    flat("report", () -> sale.report(PAGE));
    flat("timeline", () -> sale.timeline(Instant.now().minusSeconds(2), Instant.now()));
    whole("audit", () -> assertThat(sale.audit().violations()).isEmpty());
    flat("campaigns", () -> node.campaigns(PAGE.withAfter("other").withLimit(1)));
  }

  private void operators() {
    Sale sale = sale("sale");
    LocalCampaign local = node.campaign(id("sale"));
    flat("create", () -> node.create(id("new"), Settings.sale().build(), items(2, 1)));
    flat("edit", () -> sale.edit(old -> old.toBuilder().name("Other").build(), NONE));
    flat("preview", () -> local.preview(EditRequest.of(old -> old)));
    flat("checkItems", () -> sale.checkItems(items(2, 1)));
    flat("addItems", () -> sale.addItems(items(2, 1), NONE));
    flat("editItem", () -> sale.editItem("i0", item -> item.withName("Other"), NONE));
    flat("removeItem", () -> sale.removeItem("i1", NONE));
    flat("adjust", () -> sale.adjust(AdjustmentRequest.delta("phone", 1, "more")));
    flat(
        "adjustAll",
        () -> sale.adjustAll(StockRequest.of(List.of(StockRequest.Line.delta("phone", 1)), "all")));
    flat("addCodes", () -> sale.addCodes("card", List.of("c1", "new"), "more", NONE));
    flat("withdrawCodes, by name", () -> sale.withdrawCodes("card", List.of("new"), "a", NONE));
    flat("withdrawCodes", () -> sale.withdrawCodes("card", 2, "b", NONE));
    flat("pause", () -> sale.pause(NONE));
    flat("lastPause", () -> local.lastPause().orElseThrow());
    flat("resume", () -> sale.resume(NONE));
    flat(
        "an edit among many items",
        () -> sale("items").editItem("i0", item -> item.withName("Other"), NONE));
  }

  private void line() {
    Sale sale = sale("sale");
    LocalCampaign local = node.campaign(id("sale"));
    Entry first = sale.entries(PAGE.withUser("w0")).items().get(0);
    flat("findEntry", () -> sale.findEntry(first.id()).orElseThrow());
    flat("entries", () -> sale("raffle").entries(PAGE));
    flat("line", () -> local.line(PAGE.withAfter(local.line(PAGE).next())));
    flat(
        "Offers",
        () -> {
          sale.adjust(AdjustmentRequest.delta("rare", 20, "rare"));
          awaitInTable(
              "SELECT held FROM doorbuster_item WHERE id = 'rare' AND " + rig.rows(id("sale")), 40);
        });
    sale.edit(old -> old.toBuilder().hold(Duration.ofMillis(1)).build(), NONE);
    flat(
        "Expiry",
        () -> {
          granted(sale.claim(request(REGULAR, "case", "brief")));
          awaitInTable(
              "SELECT held FROM doorbuster_item WHERE id = 'case' AND " + rig.rows(id("sale")), 0);
        });
    sale.edit(old -> old.toBuilder().hold(HOUR).build(), NONE);
    whole(
        "Offers, for every item at once",
        () -> {
          sale("items").edit(old -> old.toBuilder().startsAt(null).build(), NONE);
          awaitInTable(
              "SELECT SUM(held) FROM doorbuster_item WHERE " + rig.rows(id("items")), 2L * size);
        });
    assertThat(
            everyPage(sale("items")::claims, Query.all().withLimit(1_000)).stream()
                .map(Claim::user)
                .toList())
        .as("the offers, in the order of the entries")
        .isEqualTo(IntStream.range(0, 2 * size).mapToObj(i -> "u" + i).toList());
  }

  private void wheel() {
    Lottery wheel = node.lottery(id("wheel"));
    flat("draw", () -> Answers.drawn(wheel.draw(DrawRequest.of(REGULAR, "new"))));
    flat("drawBatch", () -> (DrawnBatch) wheel.drawBatch(DrawRequest.of(REGULAR, "batch"), 10));
    flat("giveChances", () -> wheel.giveChances(REGULAR, 1, "k", NONE));
    flat("chances", () -> wheel.chances(REGULAR));
    flat("draws", () -> wheel.draws(PAGE.withUser(REGULAR)));
    flat(
        "End",
        () -> {
          Soon.end(wheel, 100);
          awaitInTable("SELECT phase FROM doorbuster_campaign WHERE " + rig.rows(id("wheel")), 2);
        });
    whole("writeProof", () -> Proofs.holding(wheel::writeProof));
  }

  private void raffle() {
    Sale raffle = sale("raffle");
    String campaign = " FROM doorbuster_campaign WHERE " + rig.rows(id("raffle"));
    flat(
        "Close",
        () -> {
          rig.database()
              .execute(
                  "UPDATE doorbuster_campaign SET settings = REPLACE(settings, '2999-01-01', '2001-01-01'),"
                      + (" revision = revision + 1, due_at = 0 WHERE " + rig.rows(id("raffle"))));
          awaitInTable("SELECT version" + campaign, size + 2);
        });
    whole(
        "drawRaffle, Ranking",
        () -> {
          raffle.drawRaffle("4 8 15", NONE);
          awaitInTable("SELECT SUM(held) FROM doorbuster_item WHERE " + rig.rows(id("raffle")), 20);
        });
    whole(
        "writeRaffleProof",
        () ->
            assertThatCode(() -> raffle.writeRaffleProof(OutputStream.nullOutputStream()))
                .doesNotThrowAnyException());
  }

  private void room() {
    Sale sale = sale("room");
    flat("roomKey", sale::roomKey);
    flat("roomStatus", sale::roomStatus);
    Room brief = Room.perMinute(600_000).withPass(Duration.ofSeconds(1));
    sale.edit(old -> old.toBuilder().room(brief).build(), NONE);
    flat(
        "visit, Calling, PassExpiry",
        () -> {
          admit(1);
          awaitInTable(
              "SELECT COUNT(*) FROM doorbuster_admission WHERE open_until = 0 AND "
                  + rig.rows(id("room")),
              1);
        },
        5);
  }

  private void admit(int visitors) {
    WaitingRoom room = node.room(id("room"));
    List<Object> first = crowd(visitors, i -> room.visit(null, null)).answers();
    Await.until(
        "all are admitted",
        () ->
            crowd(visitors, i -> room.visit(((RoomVisit) first.get(i)).ticket(), null))
                .answers()
                .stream()
                .allMatch(visit -> ((RoomVisit) visit).pass() != null));
  }

  private void access() {
    AccessKeys keys = node.keys();
    flat("a new key", () -> keys.create(KeySpec.of(id("key"), KeyRole.VIEWER), NONE));
    flat("revoke", () -> keys.revoke(id("key"), NONE));
    flat("list of keys", () -> keys.list(PAGE));
    flat("record", () -> keys.record(LogAction.EXPORT_TAKEN, "sale", null, NONE));
    flat("log", () -> keys.log(PAGE));
    flat("signOut", () -> keys.signOut(id("session"), FAR));
    RateLimits limits = node.limits();
    Policy policy = Policy.of(id("login"), Rule.of(Algorithm.FIXED_WINDOW, 5, HOUR));
    flat("put", () -> limits.put(policy));
    flat("replace", () -> limits.replace(policy, policy));
    flat("configure", () -> limits.configure(policy));
  }

  private void delivery() {
    Receivers receivers = node.receivers();
    EventFilter filter = EventFilter.all().withCampaigns(List.of(id("wheel")));
    receivers.put("pulled", filter);
    whole(
        "pull, acknowledge",
        () -> {
          for (String receipt;
              (receipt = receivers.pull("pulled", Duration.ZERO).join().receipt()) != null; ) {
            receivers.acknowledge("pulled", receipt);
          }
        });
    whole("subscriptions", node::subscriptions);
    flat("move", () -> receivers.move("pulled", Receivers.HANDLER));
    long mostAtOnce =
        meter.ofTimers(
            () -> {
              try (Subscription unused =
                  node.subscribe(
                      "pulled",
                      EventFilter.all().withCampaigns(List.of(id("room"))),
                      events -> {})) {
                Await.until("all is delivered", () -> node.subscriptions().get(0).events() == 0);
              }
            });
    costs.put("subscribe, push", new Cost(mostAtOnce, true));
    whole("removeSubscription", () -> node.removeSubscription("pulled"));
  }

  private void ending() {
    flat("end", () -> sale("sale").end(NONE));
    flat("abandon", () -> sale("raffle").abandon(NONE));
    String rows = rig.rows(id("wheel"));
    whole(
        "delete",
        () -> {
          node.campaign(id("wheel")).delete();
          awaitInTable("SELECT phase FROM doorbuster_campaign WHERE " + rows, 4);
        });
  }

  private <T> T flat(String name, Supplier<T> call) {
    List<T> answer = new ArrayList<>();
    flat(
        name,
        () -> {
          answer.add(call.get());
        },
        1);
    return answer.get(0);
  }

  private void flat(String name, Runnable call) {
    flat(name, call, 1);
  }

  /** Where the number of transactions is up to chance, the cost is that of one of so many. */
  private void flat(String name, Runnable call, int calls) {
    costs.put(name, new Cost(meter.of(call) / calls, false));
  }

  private void whole(String name, Runnable call) {
    costs.put(name, new Cost(meter.of(call), true));
  }

  /** Looks without a node, whose looking would be counted. */
  private void awaitInTable(String query, long value) {
    Await.eventually(() -> assertThat(rig.database().queryLong(query)).as(query).isEqualTo(value));
  }

  private static Crowd crowd(int calls, IntFunction<CompletionStage<?>> call) {
    Crowd crowd = Crowd.of(calls, call);
    assertThat(crowd.answers())
        .noneMatch(answer -> answer instanceof Throwable || answer instanceof Refused);
    return crowd;
  }

  private static List<ItemSpec> items(int count, long stock) {
    return IntStream.range(0, count).mapToObj(i -> ItemSpec.of("i" + i, stock)).toList();
  }

  private static BasketRequest.Line line(String item) {
    return new BasketRequest.Line(item, 1);
  }

  private static ClaimRequest request(String user, String item, String key) {
    return ClaimRequest.of(user, item, key);
  }
}
