package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Reinstated;
import dev.doorbuster.Settings;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.ledger.Simulation.Told;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.Reinstatement;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.Deletion;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.rules.waitlist.DrawRaffleCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Creation;
import dev.doorbuster.internal.store.Listings;
import dev.doorbuster.rig.Feeds;
import dev.doorbuster.rig.Logs;
import io.micrometer.core.instrument.Gauge;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Failovers under several nodes, one thread and a seed. {@code -Dseeds=500} runs more. */
@Tag("slow")
class RecoverySimulationTest {
  private static final Recovery.Options ON = Recovery.Options.DEFAULT;
  private static final Recovery.Options TIMED =
      new Recovery.Options(true, Duration.ofSeconds(10), false);

  private static final Command<Campaign> RESUME = Lifecycle.moveTo(Phase.RUNNING, Note.none());
  private static final Command<Campaign> END = Lifecycle.moveTo(Phase.ENDED, Note.none());

  @TempDir private Path folder;
  @AutoClose private final Logs logs = new Logs();
  private Simulation world;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 5));
  }

  private Path sellAndReplicate(long seed, Recovery.Options options) throws IOException {
    world = new Simulation(seed, folder, options);
    world.sell(world.random.nextInt(1500));
    return world.database.replica();
  }

  @AfterEach
  void close() throws SQLException {
    world.close();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nodesThatAllReportPutEverythingBack(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
    if (world.random.nextBoolean()) {
      // The replica has not heard of this node.
      world.start();
      world.run(400);
    }
    world.sell(1500);
    world.grant(world.any());
    List<Event> delivered = world.events();
    world.database.failOver(replica, true);
    for (SimulatedNode node : world.nodes) {
      node.sleepsUntilNanos = world.database.nanos() + world.random.nextInt(30) * 1_000_000_000L;
    }
    if (world.random.nextBoolean()) {
      world.start();
    }
    world.sell(10_000);
    world.settle();

    assertWhole(delivered);
    assertThat(world.nodes.stream().mapToDouble(node -> node.changes("put_back")).sum())
        .isPositive();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aCommitInDoubtIsPutBackOnlyIfItsCallerWasNotToldOtherwise(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
    world.sell(world.random.nextInt(2) * 600L);
    world.commitInDoubt(
        world.any(),
        () -> {
          switch (world.random.nextInt(3)) {
            case 0 -> world.grant(world.any());
            case 1 -> world.any().look();
            default -> {}
          }
          world.database.failOver(replica, world.random.nextBoolean());
        });
    world.sell(3000);
    world.settle();

    assertWhole(List.of());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSecondFailoverDuringOrAfterTheRepairLosesNothing(long seed) throws IOException {
    Path first = sellAndReplicate(seed, ON);
    world.sell(1500);
    world.grant(world.any());
    List<Event> delivered = world.events();
    world.database.failOver(first, world.random.nextBoolean());
    world.sell(world.random.nextInt(1400));
    Path second = world.database.replica();
    world.sell(world.random.nextInt(1400));
    world.database.failOver(second, world.random.nextBoolean());
    world.sell(3000);
    world.settle();

    assertWhole(delivered);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aGapThatOthersSawPausesTheCampaign(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
    SimulatedNode victim = world.any();
    world.sell(600);
    world.grant(victim);
    victim.dead = true;
    world.grant(world.any());
    world.sell(600);
    long highest = world.campaign().version();
    int toldBefore = world.told.size();
    world.database.failOver(replica, true);
    world.sell(2000);
    world.giveUp();
    world.sell(1000);
    if (world.random.nextBoolean()) {
      // The pause itself is lost.
      world.database.failOver(replica, true);
      world.giveUp();
    }
    world.settle();

    assertStopped();
    List<Event> events = world.events();
    Event pause =
        events.stream()
            .filter(event -> event.type().equals("campaign.paused"))
            .findFirst()
            .orElseThrow();
    assertThat(pause.seq())
        .as("the pause comes after all that a receiver may have had")
        .isGreaterThan(highest);
    assertThat(events)
        .filteredOn(event -> event.seq() > highest)
        .extracting(Event::type)
        .startsWith("lost")
        .doesNotContain("claim.held", "claim.expired");
    world.told.subList(0, toldBefore).stream()
        .filter(told -> !told.by().dead)
        .forEach(this::assertKeptOrLogged);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aNodeThatDiesDuringTheRepairLeavesItWholeOrPaused(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
    world.sell(1500);
    world.nodes.forEach(world::grant);
    world.nodes.forEach(SimulatedNode::look);
    world.database.failOver(replica, world.random.nextBoolean());
    world.run(200L * world.random.nextInt(5));
    world.any().dead = true;
    world.sell(2000);
    world.giveUp();
    world.settle();

    if (world.campaign().phase() == Phase.PAUSED) {
      assertStopped();
      world.told.stream().filter(told -> !told.by().dead).forEach(this::assertKeptOrLogged);
    } else {
      assertWhole(List.of());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aNodeThatWakesAfterATimedWaitPausesWhatWasSoldAgain(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, TIMED);
    SimulatedNode late = world.any();
    world.awake().stream()
        .filter(node -> node != late)
        .forEach(node -> node.sleepsUntilNanos = Long.MAX_VALUE);
    world.grant(late);
    world.grant(late);
    world.database.failOver(replica, true);
    world.nodes.forEach(node -> node.sleepsUntilNanos = node == late ? Long.MAX_VALUE : 0);
    world.run(11_000);
    world.grant(world.any());
    world.sell(world.random.nextInt(2) * 1000L);
    late.sleepsUntilNanos = 0;
    world.sell(2000);
    world.settle();

    assertStopped();
    world.told.forEach(this::assertKeptOrLogged);

    world.send(late, Lifecycle.moveTo(Phase.RUNNING, Note.none()));
    world.run(400);
    world.nodes.forEach(world::grant);
    world.settle();
    assertThat(world.campaign().phase()).isEqualTo(Phase.RUNNING);
    assertThat(world.violations()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRestoreThatWasMeantStays(long seed) throws IOException {
    Path backup = sellAndReplicate(seed, ON);
    long version = world.campaign().version();
    for (int restore = 0; restore < 2; restore++) {
      world.sell(1000);
      world.grant(world.any());
      world.settle();
      long highest = world.campaign().version();
      world.database.failOver(backup, world.random.nextBoolean());
      SimulatedNode command = world.start();
      command.recovery.restored();
      command.stop();
      world.settle();
      assertThat(world.events())
          .filteredOn(event -> event.seq() > version)
          .extracting(Event::type)
          .containsExactly("lost", "campaign.paused");
      assertThat(world.campaign().gaps().latest())
          .as("a number that no receiver has had")
          .isGreaterThan(highest);
      world.call(world.any(), RESUME);
    }
    world.told.forEach(this::assertKeptOrLogged);
    world.awake().forEach(world::grant);
    assertThat(world.violations()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aDeletionIsNoLossAndIsPutBackToo(long seed) throws IOException {
    // With an even seed, holds are short.
    Path replica = sellAndReplicate(2 * seed, ON);
    world.sell(1000);
    SimulatedNode operator = world.any();
    world.send(operator, Lifecycle.moveTo(Phase.ENDED, Note.none()));
    world.run(200);
    world.run(2400);
    world.send(operator, new Deletion(List.of()));
    operator.serve();
    if (world.random.nextBoolean()) {
      replica = world.database.replica();
    }
    world.send(operator, new TickCommand(null));
    operator.serve();
    assertThat(world.campaign().phase()).isEqualTo(Phase.ERASED);
    world.database.failOver(replica, true);
    world.settle();

    assertThat(world.campaign().phase()).as("erasing starts again").isEqualTo(Phase.ERASING);
    assertThat(world.nodes).allMatch(node -> node.changes("lost") == 0);
  }

  @Test
  void aRaffleIsPutBackWithItsRankingWhichChangesNoVersion() throws IOException {
    Instant closesAt = Instant.ofEpochMilli(SimulatedDatabase.START_MILLIS + 5000);
    world =
        new Simulation(
            4,
            folder,
            ON,
            Settings.sale().raffle(new Raffle(closesAt, "a beacon")).hold(Duration.ofMinutes(10)));
    Path replica = world.database.replica();
    for (int i = 0; i < 60; i++) {
      world.send(world.any(), EnterCommand.of(ClaimRequest.of("user " + i, "phone", "k"), 1));
    }
    world.run(5000);
    world.send(world.any(), new DrawRaffleCommand("42", Note.none()));
    for (int i = 0; i < 5; i++) {
      world.run(200);
      world.send(world.any(), new TickCommand(null));
    }
    world.run(200);
    List<Event> delivered = world.events();
    assertThat(delivered).filteredOn(event -> event.type().equals("claim.held")).hasSize(40);
    world.database.failOver(replica, true);
    world.settle();

    assertThat(Feeds.gist(world.events())).isEqualTo(Feeds.gist(delivered));
    assertThat(world.campaign().phase()).isEqualTo(Phase.RUNNING);
    assertThat(world.violations()).isEmpty();
  }

  @Test
  void aLongGapIsOneEventAndNoHoldExpiresUntilTheResume() throws IOException {
    sellAndReplicate(5, ON);
    SimulatedNode victim = world.any();
    world.grant(victim);
    Path replica = world.database.replica();
    long intact = world.campaign().version();
    long held = world.campaign().items().held();
    world.send(
        victim,
        new AddItemsCommand(
            IntStream.range(0, 5500).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList(), Note.none()));
    victim.serve();
    victim.dead = true;
    world.any().look();
    long highest = world.campaign().version();
    world.database.failOver(replica, true);
    world.giveUp();
    world.settle();
    world.database.pass(3_600_000);
    world.send(world.any(), new TickCommand(null));
    world.run(400);

    assertStopped();
    List<Event> events = world.events();
    assertThat(events).hasSize((int) intact + 2);
    Event lost = events.get((int) intact);
    assertThat(lost.seq()).isBetween(highest + 1, 1L << 53);
    assertThat(lost.data()).isEqualTo(Map.of("from", intact + 1, "to", lost.seq() - 1));
    assertThat(world.campaign().items().held()).isPositive().isEqualTo(held);

    for (Command<?> command :
        List.of(Lifecycle.moveTo(Phase.RUNNING, Note.none()), new TickCommand(null))) {
      world.send(world.any(), command);
      world.run(400);
    }
    assertThat(world.campaign().items().held()).isZero();
  }

  @Test
  void aKilledNodeIsStruckOffAndCostsNoLaterWait() throws IOException {
    sellAndReplicate(7, ON);
    world.any().dead = true;
    world.run(13_000);
    world.database.failOver(world.database.replica(), true);
    world.start();
    world.run(2000);

    assertThat(world.awake()).noneMatch(node -> node.recovery.busy());
  }

  /** What becomes of the node that sold the last phones, which no other node saw. */
  enum Seller {
    DIES,
    DIES_WITH_ALL_OTHERS,
    RETURNS_AFTER_A_MINUTE,
    RETURNS_AFTER_ANOTHER_HAS_STARTED
  }

  @ParameterizedTest
  @EnumSource
  void nothingIsSoldTwice(Seller fate) throws IOException {
    loseTheLastPhones(fate, ON);

    assertThat(world.phonesPromised()).isEqualTo(Simulation.PHONES);
    if (fate == Seller.DIES || fate == Seller.DIES_WITH_ALL_OTHERS) {
      assertThat(world.any().recovery.status().waits()).isTrue();
      world.giveUp();
      world.settle();
      assertStopped();
      assertThat(world.any().recovery.status().incidents().get(0).givenUp()).isNotEmpty();
      assertThat(world.nodes).anyMatch(node -> node.log.contains(LogAction.LEDGER_GIVEN_UP));
    } else {
      world.settle();
      assertWhole(List.of());
      assertThat(world.any().recovery.status().incidents())
          .singleElement()
          .extracting(LedgerStatus.Incident::changesPutBack)
          .isEqualTo((long) Simulation.PHONES);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withATimeOutThatCheckFails(Seller fate) throws IOException {
    loseTheLastPhones(fate, TIMED);

    assertThat(world.phonesPromised()).isGreaterThan(Simulation.PHONES);
  }

  private void loseTheLastPhones(Seller fate, Recovery.Options options) throws IOException {
    world =
        new Simulation(
            Long.getLong("seeds", 0) + fate.name().length(), folder, options, Settings.sale());
    Path replica = world.database.replica();
    SimulatedNode seller = world.any();
    buyPhones(seller, "early", Simulation.PHONES);
    world.database.failOver(replica, true);
    switch (fate) {
      case DIES -> seller.dead = true;
      case DIES_WITH_ALL_OTHERS -> world.nodes.forEach(node -> node.dead = true);
      case RETURNS_AFTER_A_MINUTE, RETURNS_AFTER_ANOTHER_HAS_STARTED ->
          seller.sleepsUntilNanos = world.database.nanos() + SECONDS.toNanos(60);
    }
    for (int second = 0; second < 70; second += 5) {
      if (second == 0
          ? fate == Seller.DIES_WITH_ALL_OTHERS
          : second == 20 && fate == Seller.RETURNS_AFTER_ANOTHER_HAS_STARTED) {
        world.start();
      }
      buyPhones(world.any(), "late " + second, 2);
      world.run(5000);
    }
  }

  private void buyPhones(SimulatedNode node, String crowd, int count) {
    for (int i = 0; i < count; i++) {
      world.send(node, Order.of(ClaimRequest.of(crowd + " " + i, "phone", crowd + " " + i)));
    }
    node.serve();
  }

  @Test
  void aNodeThatStartsAfterALossUnderTheOldNameLetsTheOthersLookFirst() throws IOException {
    world = new Simulation(9, folder, ON, Settings.sale());
    Path replica = world.database.replica();
    buyPhones(world.any(), "early", Simulation.PHONES);
    world.database.failOver(replica, false);
    world.nodes.forEach(
        node -> node.sleepsUntilNanos = world.database.nanos() + SECONDS.toNanos(8));

    SimulatedNode newcomer = world.start();
    for (int second = 0; second < 10; second++) {
      buyPhones(newcomer, "late " + second, 2);
      world.run(1000);
    }
    world.settle();

    assertThat(world.phonesPromised()).isEqualTo(Simulation.PHONES);
    assertWhole(List.of());
  }

  @Test
  void nobodyWaitsForNodesThatStoppedCleanlyOrCrashedInCalmTimes() throws IOException {
    sellAndReplicate(8, ON);
    world.nodes.forEach(node -> node.dead = true);
    SimulatedNode rebooted = world.start();
    world.run(10_400);
    assertThat(rebooted.recovery.busy()).isFalse();

    rebooted.stop();
    world.database.failOver(world.database.replica(), true);
    assertThat(world.start().recovery.busy()).isFalse();
  }

  @Test
  void aNodeThatStopsAfterAFailoverReportsFirst() throws IOException {
    Path replica = sellAndReplicate(10, ON);
    SimulatedNode leaving = world.any();
    world.grant(leaving);
    world.database.failOver(replica, true);

    leaving.stop();
    world.settle();

    assertWhole(List.of());
  }

  @Test
  void aNodeThatCameAndWentUnknownToTheReplicaIsWaitedFor() throws IOException {
    Path replica = sellAndReplicate(11, ON);
    SimulatedNode visitor = world.start();
    world.run(600);
    visitor.stop();
    world.run(400);

    world.database.failOver(replica, true);
    world.run(20_000);

    assertThat(world.any().recovery.status().nodes())
        .filteredOn(node -> !node.reported())
        .hasSize(1);
  }

  @Test
  void aFrozenNodeSignsBeforeItCommitsAgain() throws IOException {
    world = new Simulation(12, folder, ON, Settings.sale());
    SimulatedNode frozen = world.any();
    frozen.look();
    frozen.sleepsUntilNanos = Long.MAX_VALUE;
    world.run(13_000);

    buyPhones(frozen, "thawed", 1);
    assertThat(world.told).isEmpty();
    frozen.sleepsUntilNanos = 0;
    world.run(1000);
    assertThat(world.told).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aLostCreationIsPutBackWithItsOrders(long seed) throws IOException {
    sellAndReplicate(seed, ON);
    Creation other =
        new Creation("other", Settings.sale().build(), List.of(ItemSpec.of("a", 1)), Note.none());
    world.grant(world.any());
    List<Event> delivered = world.events();

    world.database.failOver(world.unborn, world.random.nextBoolean());
    world.sell(1000);
    world.settle();
    world.any().create(other);

    assertWhole(delivered);
    assertThat(world.any().recovery.create(Simulation.creation(world.campaign().settings())))
        .as("a repeat")
        .isNull();
  }

  @Test
  void aCreationThatDiedWithItsNodeIsNotMadeASecondTime() throws IOException {
    world = new Simulation(13, folder, ON, Settings.sale());
    world.nodes.get(0).dead = true;
    world.grant(world.any());
    world.database.failOver(world.unborn, true);
    world.giveUp();
    world.settle();

    assertThatThrownBy(() -> world.any().create(Simulation.creation(Settings.sale().build())))
        .hasMessageContaining("was deleted");
    assertThat(logs.containing('"' + world.told.get(0).claim().key() + '"')).isNotEmpty();
  }

  @Test
  void aLedgerOlderThanANodesMemoryGetsAGap() throws IOException {
    world = new Simulation(14, folder, ON, Settings.sale());
    Path replica = world.database.replica();
    world.grant(world.any());
    for (int seconds = 0; seconds < 320; seconds += 4) {
      world.database.pass(3800);
      world.run(200);
    }

    world.database.failOver(replica, true);
    world.settle();

    assertStopped();
  }

  @Test
  void noHoldExpiresDuringTheWaitOrInTheMinuteAfter() throws IOException {
    world = new Simulation(15, folder, ON, Settings.sale().hold(Duration.ofSeconds(5)));
    buyPhones(world.any(), "buyer", 2);
    world.any().sleepsUntilNanos = world.database.nanos() + SECONDS.toNanos(20);
    world.database.failOver(world.database.replica(), true);
    world.run(75_000);

    assertThat(
            world.call(
                world.any(),
                StepCommand.confirm(ConfirmRequest.of(world.told.get(0).claim().id()))))
        .isInstanceOf(Granted.class);
    assertThat(world.campaign().items().held()).isEqualTo(1);
    world.run(7000);
    world.call(world.any(), new TickCommand(null));
    assertThat(world.campaign().items().held()).isZero();
  }

  @Test
  void theHoldsOfAnEndedSaleStandUntilAPersonDecides() throws IOException {
    world = new Simulation(16, folder, ON, Settings.sale().hold(Duration.ofMinutes(15)));
    SimulatedNode victim = world.any();
    buyPhones(victim, "buyer", 3);
    world.call(victim, END);
    loseWith(
        victim,
        () ->
            List.copyOf(world.told)
                .forEach(
                    told ->
                        world.call(
                            victim, StepCommand.confirm(ConfirmRequest.of(told.claim().id())))));

    world.database.pass(3_600_000);
    world.run(1000);
    assertThat(world.call(world.any(), END).lostCommits()).isTrue();
    Page<Claim> listed =
        world
            .inspector()
            .readHere(
                session ->
                    Listings.claims(
                        session,
                        CampaignTable.live(session, SimulatedNode.CAMPAIGN, null),
                        Query.all().withState(ClaimState.HELD)));
    assertThat(listed.items()).extracting(Claim::state).containsOnly(ClaimState.HELD).hasSize(3);
    assertThat(world.campaign().items().held()).isEqualTo(3);
    assertThat(world.call(world.any(), RESUME).state()).isEqualTo(CampaignState.ENDED);
    world.call(world.any(), new TickCommand(null));
    assertThat(world.campaign().items().held()).isZero();
  }

  @Test
  void aWheelWhoseEndMayBeLostCanOnlyEnd() throws IOException {
    world = new Simulation(17, folder, ON, Settings.draw());
    SimulatedNode victim = world.any();
    loseWith(victim, () -> assertThat(world.call(victim, END).seed()).isNotNull());

    assertThatThrownBy(() -> world.call(world.any(), RESUME))
        .hasMessageContaining("seed may have been shown");
    assertThat(world.call(world.any(), END).lostCommits()).isFalse();
  }

  @Test
  void aRaffleThatMayHaveBeenDrawnTakesNoEntryAndWaitsForAnAdmin() throws IOException {
    Instant closesAt = Instant.ofEpochMilli(SimulatedDatabase.START_MILLIS + 5000);
    world =
        new Simulation(
            18,
            folder,
            ON,
            Settings.sale().raffle(new Raffle(closesAt, null)).hold(Duration.ofMinutes(10)));
    SimulatedNode victim = world.any();
    world.call(victim, EnterCommand.of(ClaimRequest.of("ann", "phone", "k"), 1));
    loseWith(
        victim,
        () -> {
          world.run(5000);
          assertThat(world.call(victim, new TickCommand(null)).seed()).isNotNull();
        });
    world.call(world.any(), RESUME);

    assertThat(world.call(world.any(), EnterCommand.of(ClaimRequest.of("eve", "phone", "k"), 1)))
        .isEqualTo(Refusal.NOT_DRAWN);
    assertThat(world.call(world.any(), new TickCommand(null)).seed()).isNull();
    assertThat(world.call(world.any(), new DrawRaffleCommand("", Note.none())).value().seed())
        .isNotNull();
  }

  /** Loses what a node does, and the node with it, and gives up on that. */
  private void loseWith(SimulatedNode victim, Runnable work) {
    Path replica = world.database.replica();
    work.run();
    victim.dead = true;
    world.database.failOver(replica, true);
    world.giveUp();
    world.settle();
  }

  @Test
  void aClockThatIsADayAheadRefusesClaimsAndEndsNothing() throws IOException {
    Instant endsAt = Instant.ofEpochMilli(SimulatedDatabase.START_MILLIS + 3_600_000);
    world = new Simulation(19, folder, ON, Settings.sale().endsAt(endsAt));
    List.copyOf(world.nodes).forEach(SimulatedNode::stop);
    world.database.aheadMillis = 86_400_000;
    SimulatedNode node = world.start();

    assertThat(world.call(node, Order.of(ClaimRequest.of("ann", "phone", "k"))))
        .isEqualTo(Refusal.of(CampaignState.ENDED));
    world.database.aheadMillis = 0;
    world.run(2400);
    assertThat(world.call(node, Order.of(ClaimRequest.of("ann", "phone", "k"))))
        .isInstanceOf(Granted.class);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatCannotBePutBackIsReinstated(long seed) throws IOException {
    world =
        new Simulation(
            seed, folder, ON, Settings.sale().userLimit(3L).hold(Duration.ofMinutes(10)));
    world.sell(1000);
    SimulatedNode victim = world.any();
    loseWith(
        victim,
        () -> {
          world.grant(victim);
          victim.dead = true;
          world.sell(3000);
        });

    SimulatedNode node = world.any();
    Supplier<Reinstated> reinstate =
        () ->
            Reinstatement.run(
                node.database,
                SimulatedNode.CAMPAIGN,
                Note.none(),
                command -> world.call(node, command));
    assertThat(reinstate.get().rows()).isPositive();

    assertThat(reinstate.get().rows()).isZero();
    assertThat(world.violations()).isEmpty();
    List<Event> events = world.events();
    assertThat(world.told)
        .filteredOn(told -> !told.by().dead && told.claim().state() != ClaimState.CANCELLED)
        .allMatch(
            told ->
                events.stream()
                    .anyMatch(
                        event ->
                            event.data() instanceof Claim claim
                                && claim.key().equals(told.claim().key())));
  }

  @Test
  void whatANodeHasForgottenEndsInAPause() throws IOException {
    Path replica = sellAndReplicate(1, new Recovery.Options(true, null, false, () -> 4000));
    SimulatedNode node = world.any();
    for (int i = 0; i < 20; i++) {
      world.grant(node);
    }
    assertThat(node.meters.get("doorbuster.kept.bytes").gauge().value()).isBetween(1.0, 4000.0);
    world.database.failOver(replica, true);
    world.settle();

    assertStopped();
  }

  @Test
  void anIdleNodeGivesUpMemoryWhenItsShareShrinks() throws IOException {
    AtomicLong share = new AtomicLong(1 << 20);
    sellAndReplicate(1, new Recovery.Options(true, null, false, share::get));
    SimulatedNode node = world.any();
    for (int i = 0; i < 20; i++) {
      world.grant(node);
    }
    Gauge kept = node.meters.get("doorbuster.kept.bytes").gauge();
    assertThat(kept.value()).isGreaterThan(4000.0);

    share.set(4000);
    world.run(5000);

    assertThat(kept.value()).isBetween(1.0, 4000.0);
  }

  @Test
  void anOutageAgesNoSetButQuietMinutesDo() throws IOException {
    Path replica = sellAndReplicate(2, ON);
    SimulatedNode node = world.any();
    world.grant(node);
    world.database.failOver(replica, true);
    world.database.pass(3_600_000);
    world.run(200);
    world.settle();
    assertThat(node.meters.get("doorbuster.kept.bytes").gauge().value()).isZero();
    assertWhole(List.of());
  }

  @Test
  void withRecoveryOffTheCheckFails() throws IOException {
    Path replica = sellAndReplicate(3, new Recovery.Options(false, null, false));
    world.grant(world.any());
    world.database.failOver(replica, true);
    world.sell(2000);
    world.settle();

    assertThat(world.campaign().phase()).isEqualTo(Phase.RUNNING);
    assertThat(world.told).anyMatch(told -> !kept(told, world.events()));
  }

  private void assertWhole(List<Event> delivered) {
    List<Event> events = world.events();
    assertThat(Feeds.gist(events.subList(0, delivered.size()))).isEqualTo(Feeds.gist(delivered));
    assertThat(events).extracting(Event::type).doesNotContain("lost", "campaign.paused");
    assertThat(world.told).allMatch(told -> kept(told, events));
    assertHonest(events);
    world.nodes.stream().filter(node -> !node.dead).forEach(world::grant);
  }

  private void assertStopped() {
    List<Event> events = world.events();
    assertThat(world.campaign().phase()).isEqualTo(Phase.PAUSED);
    assertThat(events)
        .filteredOn(event -> event.type().equals("campaign.paused"))
        .isNotEmpty()
        .allMatch(event -> event.note().reason().startsWith("lost commits"));
    assertThat(world.nodes).anyMatch(node -> node.changes("lost") > 0);
    assertHonest(events);
  }

  private void assertHonest(List<Event> events) {
    assertThat(world.violations()).isEmpty();
    assertThat(events)
        .noneMatch(
            event -> event.data() instanceof Claim claim && world.denied.contains(claim.key()));
  }

  private void assertKeptOrLogged(Told told) {
    if (!kept(told, world.events()) && logs.containing('"' + told.claim().key() + '"').isEmpty()) {
      // A repeat of a confirmation shows a claim that another node wrote.
      assertThat(world.told)
          .as("%s", told)
          .anyMatch(other -> other.by().dead && other.claim().equals(told.claim()));
    }
  }

  private static boolean kept(Told told, List<Event> events) {
    ClaimState state = told.claim().state();
    return events.stream()
        .anyMatch(
            event ->
                event.data() instanceof Claim claim
                    && claim.id().equals(told.claim().id())
                    && claim.state() == state);
  }
}
