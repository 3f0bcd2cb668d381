package dev.doorbuster.internal.room;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Note;
import dev.doorbuster.Room;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.room.Visitors.Habit;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class RoomSimulationTest {
  private static final long START = SimulatedRoom.START;
  private static final long PLENTY = 1_000_000;

  /**
   * A million who stay take most of a minute, so by default only the crowd that leaves is that
   * large.
   */
  private static final boolean IN_FULL = Boolean.getBoolean("room.full");

  /**
   * Seven in ten come in the half minute before the start, and the rest in the two minutes after.
   */
  private static Visitors crowd(SimulatedRoom room, int count, int leavePercent) {
    SplittableRandom random = room.random;
    return new Visitors(
        room,
        count,
        i ->
            random.nextInt(100) < leavePercent
                ? Habit.LEAVES
                : random.nextInt(10) == 0 ? Habit.ONCE_A_MINUTE : Habit.AS_TOLD,
        i ->
            START + (random.nextInt(10) < 7 ? -random.nextLong(30_000) : random.nextLong(120_000)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60, 90})
  void aCrowdGoesThroughInOrderThroughADeathAPauseAndARestock(int leavePercent) {
    Room settings = Room.perMinute(6000).withActiveMax(5000).withPass(Duration.ofSeconds(30));
    SimulatedRoom room = new SimulatedRoom(leavePercent, settings, 10_000, 30_000);
    Visitors crowd = crowd(room, IN_FULL || leavePercent == 90 ? 1_000_000 : 100_000, leavePercent);
    crowd.runUntil(-1);
    room.nodes.set(0, room.new Node());
    crowd.runUntil(70);
    room.nodes.set(1, room.new Node());
    room.decide(Lifecycle.moveTo(Phase.PAUSED, Note.none()));
    crowd.runUntil(85);
    room.decide(Lifecycle.moveTo(Phase.RUNNING, Note.none()));
    crowd.runUntil(215);
    assertThat(room.campaign.items().get(1).untaken()).isZero();
    room.decide(
        new AdjustCommand(
            AdjustmentRequest.delta("a", PLENTY, "restock").withNote(Note.because("found more"))));
    crowd.runUntil(280);

    assertBounds(room, settings);
    assertThat(paceUsed(crowd, settings)).isGreaterThan(0.85);
    assertOrderAndEstimates(crowd);
  }

  @ParameterizedTest
  @CsvSource({"30, 0", "30, 60", "300, 90"})
  void aSlowRoomUsesItsPaceToo(long perMinute, int leavePercent) {
    Room settings = Room.perMinute(perMinute);
    SimulatedRoom room = new SimulatedRoom(1, settings, PLENTY, 30_000);
    Visitors crowd = crowd(room, (int) (perMinute * 2000 / (100 - leavePercent)), leavePercent);
    crowd.runUntil(900);

    assertBounds(room, settings);
    assertThat(paceUsed(crowd, settings)).isGreaterThan(0.85);
    assertOrderAndEstimates(crowd);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 90})
  void openPassesBoundARoomAndKeepItNearlyFull(int leavePercent) {
    Room settings = Room.perMinute(6000).withActiveMax(300).withPass(Duration.ofSeconds(60));
    SimulatedRoom room = new SimulatedRoom(2, settings, PLENTY, 30_000);
    Visitors crowd = crowd(room, 600_000 / (100 - leavePercent), leavePercent);
    crowd.runUntil(360);

    assertBounds(room, settings);
    assertThat(room.openMost).isEqualTo(300);
    // A pass is open for 27 s on average, so a room that was always full would admit 4,000.
    assertThat(room.admittedAt.size()).isGreaterThan(3400);
    assertOrderAndEstimates(crowd);
  }

  @Test
  void withOnePassAUnitNobodyInsideHearsSoldOut() {
    SimulatedRoom room =
        new SimulatedRoom(
            3, Room.perMinute(6000).withPerUnit(1).withPass(Duration.ofSeconds(25)), 500, 30_000);
    Visitors crowd = crowd(room, 5000, 60);
    crowd.runUntil(400);

    assertThat(room.campaign.items().get(1).untaken()).isZero();
    assertThat(crowd.soldOutInside).isZero();
  }

  @Test
  void aMuchHigherPaceTakesEffectAndKeepsTheOrder() {
    SimulatedRoom room = new SimulatedRoom(4, Room.perMinute(300), PLENTY, 30_000);
    Visitors crowd = crowd(room, 50_000, 60);
    crowd.runUntil(60);
    room.edit(Room.perMinute(6000));
    int before = room.admittedAt.size();
    crowd.runUntil(62);
    assertThat(room.admittedAt.size() - before).isGreaterThan(2 * 2 * 5);
    crowd.runUntil(200);
    assertThat(share(crowd.secondsLate(crowd.inOrder(Habit.AS_TOLD)), late -> late <= 30))
        .isGreaterThan(0.99);
  }

  @Test
  void whenOneJoinsBeforeTheStartMakesNoDifference() {
    long[] admitted = new long[2];
    for (int seed = 0; seed < 40; seed++) {
      SimulatedRoom room = new SimulatedRoom(seed, Room.perMinute(300), PLENTY, 60_000);
      Visitors crowd =
          new Visitors(room, 500, i -> Habit.AS_TOLD, i -> START - (i % 2 == 0 ? 59_000 : 100));
      crowd.runUntil(20);
      IntStream.range(0, 500).filter(i -> crowd.admittedAt[i] != 0).forEach(i -> admitted[i % 2]++);
    }
    assertThat(admitted[0] + admitted[1]).isGreaterThan(3000);
    assertThat((double) admitted[0] / (admitted[0] + admitted[1])).isBetween(0.47, 0.53);
  }

  @Test
  void askingMoreOftenGainsNextToNothingAndCostsOthersNothing() {
    long[] admitted = new long[2];
    long calm = 0;
    long commits = 0;
    for (int seed = 0; seed < 5; seed++) {
      for (boolean hammering : List.of(false, true)) {
        SimulatedRoom room = new SimulatedRoom(seed, Room.perMinute(300), PLENTY, 10_000);
        Visitors crowd =
            new Visitors(
                room,
                1000,
                i -> hammering && i % 4 == 0 ? Habit.HAMMERS : Habit.AS_TOLD,
                i -> START - 5000);
        crowd.runUntil(100);
        admitted[hammering ? 1 : 0] +=
            IntStream.range(0, 1000).filter(i -> i % 4 != 0 && crowd.admittedAt[i] != 0).count();
        calm += hammering ? 0 : room.commits;
        commits += hammering ? room.commits : 0;
      }
    }
    assertThat((double) admitted[1] / admitted[0]).as("the others' admissions").isGreaterThan(0.98);
    assertThat((double) commits / calm).as("the ledger's work").isLessThan(1.25);
  }

  private static void assertBounds(SimulatedRoom room, Room settings) {
    List<Long> times = room.admittedAt;
    int perMinute = (int) settings.perMinute();
    int burst = Math.max(1, perMinute / 30);
    for (int i = 0; i < times.size(); i++) {
      if ((i >= perMinute && times.get(i) - times.get(i - perMinute) < 60_000)
          || (i >= burst && times.get(i).equals(times.get(i - burst)))) {
        throw new AssertionError("admission " + i + " passes the pace");
      }
    }
    assertThat((long) room.openMost)
        .isLessThanOrEqualTo(requireNonNullElse(settings.activeMax(), Long.MAX_VALUE));
  }

  private static double paceUsed(Visitors crowd, Room settings) {
    return crowd.room.admittedAt.size()
        / (crowd.secondsMoving(START, crowd.room.now) / 60 * settings.perMinute());
  }

  private static void assertOrderAndEstimates(Visitors crowd) {
    int[] polling = crowd.inOrder(Habit.AS_TOLD);
    double[] late = crowd.secondsLate(polling);
    // A wait can be judged if it is over, or if it is by now twice what was told.
    double[] actualToTold =
        Arrays.stream(polling)
            .filter(i -> crowd.toldAt[i] != 0)
            .filter(
                i ->
                    crowd.admittedAt[i] != 0
                        || crowd.secondsMoving(crowd.toldAt[i], crowd.room.now)
                            > 2 * crowd.toldSeconds[i])
            .mapToDouble(
                i ->
                    crowd.secondsMoving(
                            crowd.toldAt[i],
                            crowd.admittedAt[i] == 0 ? crowd.room.now : crowd.admittedAt[i])
                        / crowd.toldSeconds[i])
            .toArray();
    assertThat(share(late, seconds -> seconds <= 30))
        .as("admitted within 30 s of their turn")
        .isGreaterThan(0.99);
    assertThat(share(actualToTold, ratio -> ratio >= 0.5 && ratio <= 2))
        .as("waits within a factor of two")
        .isGreaterThan(0.9);
  }

  private static double share(double[] values, DoublePredicate test) {
    assertThat(values.length).isGreaterThan(100);
    return (double) Arrays.stream(values).filter(test).count() / values.length;
  }
}
