package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.CLAIM_CANCELLED;
import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.HOLD_EXPIRED;
import static dev.doorbuster.Code.KEY_REUSED;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Idempotency keys: a repeat gets the same claim and takes nothing more. */
abstract class KeyCases extends Cases {
  KeyCases(Rig rig) {
    super(rig);
  }

  @Test
  void oneKeySentFiftyTimesAtOnceMakesOneClaim() {
    open(10);
    Crowd crowd = Crowd.of(50, i -> either(i).claimAsync(phone("ann")));
    assertThat(crowd.outcomes()).isEqualTo(Map.of("granted", 1, "repeated", 49));
    assertThat(crowd.claims().stream().map(Claim::id).distinct()).hasSize(1);
    assertPhones(9, 0, 1);
  }

  @Test
  void aRepeatOutlivesSellOutPauseEndAndRestart() {
    open(1);
    String claim = granted(buy("ann")).id();
    refused(SOLD_OUT, b.claim(phone("bob")));
    assertThat(repeated(b.claim(phone("ann"))).id()).isEqualTo(claim);
    b.pause(NONE);
    assertThat(repeated(b.claim(phone("ann"))).id()).isEqualTo(claim);
    b.end(NONE);
    assertThat(repeated(b.claim(phone("ann"))).id()).isEqualTo(claim);
    try (Doorbuster restarted = rig.builder().build()) {
      refused(ENDED, restarted.sale(id).claim(phone("bob")));
      assertThat(repeated(restarted.sale(id).claim(phone("ann"))).id()).isEqualTo(claim);
    }
    assertPhones(0, 0, 1);
  }

  @Test
  void everyWinnerIsKnownToTheNodeThatDidNotServeIt() {
    open(600);
    // Small waves make each node's commits jump over the other's.
    for (int wave = 0; wave < 30; wave++) {
      assertThat(Crowd.buyers("w" + wave, 20, "phone", a, b).outcomes())
          .containsOnlyKeys("granted");
    }
    assertThat(Crowd.buyers("late", 200, "phone", a, b).outcomes()).containsOnlyKeys("sold_out");
    for (int wave = 0; wave < 30; wave++) {
      assertThat(Crowd.buyers("w" + wave, 20, "phone", b, a).outcomes())
          .containsOnlyKeys("repeated");
    }
  }

  @Test
  void winnersOfARestockAreKnownToANodeThatWasAlreadyRefusing() {
    open(0);
    for (int round = 0; round < 8; round++) {
      assertThat(Crowd.buyers("late", 20, "phone", b).outcomes()).containsOnlyKeys("sold_out");
      a.adjust(AdjustmentRequest.delta("phone", 5, "r" + round));
      assertThat(Crowd.buyers("w" + round, 5, "phone", a).outcomes()).containsOnlyKeys("granted");
      // A commit of its own takes node B past grants that it never saw.
      String name = "round " + round;
      b.edit(settings -> settings.toBuilder().name(name).build(), NONE);
      assertThat(Crowd.buyers("w" + round, 5, "phone", b).outcomes()).containsOnlyKeys("repeated");
    }
  }

  @Test
  void aKeyWithAnotherRequestIsRefused() {
    open(Settings.sale(), ItemSpec.of("phone", 9), ItemSpec.of("case", 9));
    granted(a.claim(phone("ann").withReference("r1")));
    refused(KEY_REUSED, b.claim(phone("ann").withReference("r1").withQuantity(2)));
    refused(KEY_REUSED, b.claim(phone("ann").withReference("r2")));
    refused(KEY_REUSED, b.claim(phone("ann")));
    refused(KEY_REUSED, b.claim(ClaimRequest.of("ann", "case", "k").withReference("r1")));
    repeated(b.claim(phone("ann").withReference("r1").withRole(Role.ADMIN)));
    assertPhones(8, 0, 1);
  }

  @Test
  void keysAreComparedByteForByteWithinTheirUserAndOperation() {
    open(20);
    for (String key : List.of("k", "K", "k ", " k", "'\"\\%", "x".repeat(128))) {
      assertThat(granted(a.claim(phone("ann", key))).key()).isEqualTo(key);
      assertThat(repeated(b.claim(phone("ann", key))).key()).isEqualTo(key);
    }
    granted(a.claim(phone("bob", "k")));
    granted(a.claim(phone("an", "nk")));
    assertThat(a.adjust(AdjustmentRequest.delta("phone", 1, "k")).repeated()).isFalse();
    assertPhones(13, 0, 8);
  }

  @Test
  void aRefusalIsNotRemembered() {
    open(0);
    refused(SOLD_OUT, buy("ann"));
    a.adjust(AdjustmentRequest.delta("phone", 2, "restock"));
    granted(a.claim(phone("ann").withQuantity(2)));
  }

  @Test
  void aRepeatGetsTheClaimAsItNowStands() {
    open(Settings.sale().hold(LONG_HOLD), 5);
    String claim = granted(buy("ann")).id();
    assertThat(repeated(b.claim(phone("ann"))).state()).isEqualTo(ClaimState.HELD);
    granted(a.confirm(claim));
    assertThat(repeated(b.claim(phone("ann"))).state()).isEqualTo(ClaimState.CONFIRMED);
    cancelled(a.cancel(CancelRequest.of(claim).withRefund(true)));
    assertThat(refused(CLAIM_CANCELLED, b.claim(phone("ann"))).claim())
        .extracting(Claim::id, Claim::state)
        .containsExactly(claim, ClaimState.CANCELLED);

    holdFor(SHORT_HOLD);
    Claim lapsed = granted(buy("bob"));
    Await.pass(lapsed.expiresAt());
    assertThat(refused(HOLD_EXPIRED, b.claim(phone("bob"))).claim())
        .extracting(Claim::id, Claim::state)
        .containsExactly(lapsed.id(), ClaimState.EXPIRED);
    eventually(() -> assertPhones(5, 0, 0));
  }

  @Test
  void aSignOutReachesEveryNode() {
    Instant expiresAt = Instant.now().plusSeconds(3_600);
    nodeA.keys().signOut(id, expiresAt);
    nodeA.keys().signOut(id, expiresAt);
    assertThat(nodeA.keys().isSignedOut(id, expiresAt)).isTrue();
    Await.until("the other node knows", () -> nodeB.keys().isSignedOut(id, expiresAt));
    assertThat(nodeB.keys().isSignedOut(id + "-other", expiresAt)).isFalse();
  }
}
