package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.RoomKey;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.RoomVisit.State;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Proofs;
import dev.doorbuster.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Waiting rooms. How they treat a crowd is in {@code RoomSimulationTest}. */
abstract class RoomCases extends RoomVisits {
  RoomCases(Rig rig) {
    super(rig);
  }

  @Test
  void aPassServesItsFirstBuyerAndNobodyElse() {
    open(Settings.sale().hold(LONG_HOLD).room(ROOMY), 5);
    RoomVisit visit = until(State.ADMITTED, nodeA, join());
    String pass = visit.pass();

    assertThat(until(State.ADMITTED, nodeB, visit).pass()).isEqualTo(pass);
    assertThat(List.of(admits(pass), admits(null), admits(pass + "x")))
        .containsExactly(true, false, false);
    refused(Code.PASS_REQUIRED, b.claim(phone("ann")));
    refused(Code.PASS_REQUIRED, b.claim(phone("ann").withPass(pass.substring(1))));
    refused(Code.SOLD_OUT, b.claim(phone("bob").withQuantity(6).withPass(pass)));
    Claim claim = granted(b.claim(phone("ann").withPass(pass)));
    refused(Code.PASS_REQUIRED, a.claim(phone("bob").withPass(pass)));
    refused(Code.PASS_REQUIRED, a.claim(phone("ann", "second")));
    granted(a.claim(phone("ann", "second").withPass(pass)));
    repeated(a.claim(phone("ann")));
    granted(a.confirm(claim.id()));

    RoomStatus room = b.roomStatus();
    assertThat(
            List.of(room.joined(), room.admitted(), room.used(), room.active(), room.perMinute()))
        .containsExactly(1L, 1L, 1L, 0L, 1L);
    Event admitted = Answers.feed(b).get(1);
    assertThat(admitted.type()).isEqualTo("visitor.admitted");
    assertThat(admitted.data()).isEqualTo(Map.of("passExpiresAt", visit.passExpiresAt()));
  }

  @Test
  void theShopsKeyCannotMakeAPassThatTheLedgerTakes() {
    open(Settings.sale().room(ROOMY), 5);
    RoomKey key = b.roomKey();
    RoomKey.Pass real = key.check(id, pass(), Instant.now()).orElseThrow();

    for (RoomKey.Pass made :
        List.of(
            new RoomKey.Pass(id, "a.1", real.expiresAt()),
            new RoomKey.Pass(id, real.id(), real.expiresAt().plusSeconds(1)),
            new RoomKey.Pass("other", real.id(), real.expiresAt()))) {
      refused(Code.PASS_REQUIRED, a.claim(phone("ann").withPass(key.sign(made))));
    }
  }

  @Test
  void basketsEntriesAndDrawsNeedAPassToo() throws IOException {
    open(Settings.sale().hold(LONG_HOLD).waitlist(true).room(ROOMY), 1);
    BasketRequest basket =
        BasketRequest.of("ann", List.of(new BasketRequest.Line("phone", 1)), "k");
    refused(Code.PASS_REQUIRED, a.claimBasket(basket));
    assertThat(a.claimBasket(basket.withPass(pass()))).isInstanceOf(BasketAccepted.class);
    refused(Code.PASS_REQUIRED, a.enter(phone("bob")));
    assertThat(a.enter(phone("bob").withPass(pass()))).isInstanceOf(Entered.class);

    String wheelId = id + "-wheel";
    nodeA.create(wheelId, Settings.draw().room(ROOMY).build(), List.of(ItemSpec.of("prize", 1)));
    Lottery wheel = nodeA.lottery(wheelId);
    refused(Code.PASS_REQUIRED, wheel.drawBatch(DrawRequest.of("ann", "k"), 2));
    drawn(
        wheel.draw(
            DrawRequest.of("ann", "k")
                .withPass(
                    nodeA.room(wheelId).visit(null, null).toCompletableFuture().join().pass())));
    wheel.end(NONE);
    assertThat(Proofs.holding(wheel::writeProof))
        .anyMatch(line -> line.contains("visitor.admitted"));
  }

  @Test
  void twoNodesTogetherKeepToTheOpenPasses() {
    open(Settings.sale().room(ROOMY.withActiveMax(7)), 50);
    List<String> passes =
        IntStream.range(0, 100)
            .mapToObj(
                i -> (i % 2 == 0 ? nodeA : nodeB).room(id).visit(null, null).toCompletableFuture())
            .toList()
            .stream()
            .map(visit -> visit.join().pass())
            .filter(Objects::nonNull)
            .toList();

    assertThat(passes).hasSizeBetween(1, 7);
    assertThat(b.roomStatus().active()).isLessThanOrEqualTo(7);
  }

  @Test
  void beforeTheStartThereIsNoPlaceAndEntriesNeedNoPass() {
    open(
        Settings.sale().hold(LONG_HOLD).startsAt(Instant.parse("2999-01-01T00:00:00Z")).room(ROOMY),
        1);
    RoomVisit visit = join();
    assertThat(visit.state()).isEqualTo(State.EARLY);
    assertThat(visit.position()).isNull();
    assertThat(admits(null)).isFalse();
    refused(Code.NOT_STARTED, buy("ann"));

    a.edit(settings -> settings.toBuilder().waitlist(true).build(), NONE);
    assertThat(admits(null)).isTrue();
    assertThat(a.enter(phone("ann"))).isInstanceOf(Entered.class);
    a.end(NONE);
    until(State.ENDED, nodeA, visit);
  }

  @Test
  void earlyAccessNeedsNoPass() {
    open(
        Settings.sale()
            .startsAt(Instant.parse("2999-01-01T00:00:00Z"))
            .earlyAccess(Map.of("member", Instant.now().minusSeconds(60)))
            .room(ROOMY),
        1);
    assertThat(admits(null)).isTrue();
    granted(a.claim(phone("ann").withTier("member")));
  }

  @Test
  void ticketsAndPassesOutlastTheRoomsRemoval() {
    open(Settings.sale().room(ROOMY), 5);
    RoomVisit visit = until(State.ADMITTED, nodeA, join());
    setRoom(null);
    fails(Code.NOT_FOUND, this::join);
    fails(Code.NOT_FOUND, a::roomKey);
    assertThat(admits(null)).isTrue();
    granted(buy("bob"));

    setRoom(ROOMY);
    assertThat(until(State.ADMITTED, nodeB, visit).pass()).isEqualTo(visit.pass());
    granted(a.claim(phone("ann").withPass(visit.pass())));
    fails(Code.INVALID, () -> visit(nodeA, visit.ticket().replaceFirst("\\.1", ".0"), null));
  }

  @Test
  void aJoinTokenGivesAUserOnePlaceAndAPassForThemAlone() {
    open(Settings.sale().room(ROOMY.withJoinToken(true)), 5);
    RoomKey key = a.roomKey();
    Instant soon = Instant.now().plusSeconds(600);
    for (String wrong :
        Arrays.asList(
            null,
            "a.b.c",
            key.joinToken("other", "ann", soon),
            key.joinToken(id, "ann", Instant.now().minusSeconds(5)))) {
      assertThat(fails(Code.INVALID, () -> visit(nodeA, null, wrong)).field())
          .isEqualTo("joinToken");
    }
    String token = key.joinToken(id, "ann", soon);
    RoomVisit first = until(State.ADMITTED, nodeA, visit(nodeA, null, token));

    assertThat(until(State.ADMITTED, nodeB, visit(nodeB, null, token)).pass())
        .isEqualTo(first.pass());
    fails(Code.INVALID, () -> visit(nodeA, first.ticket(), key.joinToken(id, "bob", soon)));
    assertThat(admits(token)).isFalse();
    refused(Code.PASS_REQUIRED, a.claim(phone("bob").withPass(first.pass())));
    granted(a.claim(phone("ann").withPass(first.pass())));
    assertThat(b.roomStatus().admitted()).isEqualTo(1);
  }

  @Test
  @Tag("slow")
  void aUserWhosePassRanOutCanEarnAnother() {
    open(Settings.sale().room(ROOMY.withJoinToken(true).withPass(Duration.ofMillis(1))), 5);
    String token = a.roomKey().joinToken(id, "ann", Instant.now().plusSeconds(600));
    until(State.EXPIRED, nodeA, visit(nodeA, null, token));
    setRoom(ROOMY.withJoinToken(true));
    Await.until("its place is free", () -> b.roomStatus().active() == 0);

    granted(
        a.claim(
            phone("ann").withPass(until(State.ADMITTED, nodeA, visit(nodeA, null, token)).pass())));
    assertThat(b.roomStatus().admitted()).isEqualTo(2);
  }

  @Test
  void aDeletedCampaignsPassesAreErased() {
    open(Settings.sale().room(ROOMY), 5);
    skipAudit();
    pass();
    a.end(NONE);
    a.delete();

    Await.until(
        "no row is left",
        () ->
            rig.database()
                    .queryLong("SELECT COUNT(*) FROM doorbuster_admission WHERE " + rig.rows(id))
                == 0);
    fails(Code.NOT_FOUND, this::join);
  }
}
