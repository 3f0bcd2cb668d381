package dev.doorbuster.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.ledger.Simulation.Told;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.Restoration;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.Deletion;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.waitlist.DrawRaffleCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.rig.Feeds;
import dev.doorbuster.rig.Logs;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Failovers under several nodes, one thread and a seed. {@code -Dseeds=500} runs more. */
@Tag("slow")
class RecoverySimulationTest {
  private static final Recovery.Options ON = new Recovery.Options(true, Simulation.WAIT);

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
  void nodesThatAllReportInTimePutEverythingBack(long seed) throws IOException {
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
      node.sleepsUntilNanos = world.database.nanos() + world.random.nextInt(8) * 1_000_000_000L;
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
    world.sell(15_000);
    if (world.random.nextBoolean()) {
      // The pause itself is lost.
      world.database.failOver(replica, true);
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
    world.sell(14_000);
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
  void aNodeThatWakesAfterTheWaitPausesWhatWasSoldAgain(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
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
      world.database.failOver(backup, world.random.nextBoolean());
      Restoration.declare(world.inspector());
      world.settle();

      assertThat(world.campaign().version()).isEqualTo(version);
      assertThat(world.campaign().phase()).isEqualTo(Phase.RUNNING);
    }
    world.told.forEach(this::assertKeptOrLogged);
    world.nodes.forEach(world::grant);
    assertThat(world.violations()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aDeletionIsNoLossAndIsPutBackToo(long seed) throws IOException {
    Path replica = sellAndReplicate(seed, ON);
    world.sell(1000);
    SimulatedNode operator = world.any();
    world.send(operator, Lifecycle.moveTo(Phase.ENDED, Note.none()));
    world.run(200);
    world.database.pass(600_000);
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
    world = new Simulation(4, folder, ON, Settings.sale().raffle(new Raffle(closesAt, "a beacon")));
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

  @Test
  void aNewNodeAloneOnANewServerWaitsInFull() throws IOException {
    Path replica = sellAndReplicate(8, ON);
    world.nodes.forEach(node -> node.dead = true);
    world.database.failOver(replica, true);
    SimulatedNode alone = world.start();
    world.run(9000);
    assertThat(alone.recovery.busy()).isTrue();

    world.run(1600);
    assertThat(alone.recovery.busy()).isFalse();
  }

  @Test
  void whatANodeHasForgottenEndsInAPause() throws IOException {
    Path replica = sellAndReplicate(1, new Recovery.Options(true, Simulation.WAIT, 4000));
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
    Path replica = sellAndReplicate(3, new Recovery.Options(false, Simulation.WAIT));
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
