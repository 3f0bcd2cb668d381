package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Traffic;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the view spares the ledger, and what it must never refuse. */
class ViewTest {
  @AutoClose private final Rig rig = new Rig(Ledger.SQLITE.fresh());

  @Test
  void aColdNodeLoadsOnceAndRefusesTheCrowdButNoWinner() {
    Crowd.buyers("winner", 3_000, "phone", rig.sale("sale", Settings.sale(), 3_000));
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    Sale cold = rig.start(rig.builder().meterRegistry(meters)).sale("sale");

    assertThat(Crowd.buyers("late", 5_000, "phone", cold).outcomes()).containsOnlyKeys("sold_out");
    assertThat(Crowd.buyers("winner", 3_000, "phone", cold).outcomes())
        .containsOnlyKeys("repeated");

    assertThat(meters.get("doorbuster.view.loads").counter().count()).isEqualTo(1);
    eventually(
        () -> {
          Traffic before = ((LocalCampaign) cold).traffic();
          Crowd.buyers("later", 100, "phone", cold);
          assertThat(((LocalCampaign) cold).traffic().since(before).byView()).isEqualTo(100);
        });
  }

  @Test
  void aCommitThatJumpsOverAnotherNodesDoesNotForgetItsWinner() {
    Sale first = rig.sale("sale", Settings.sale(), 3);
    Sale second = rig.node(1).sale("sale");
    granted(first.claim(ClaimRequest.of("ann", "phone", "k")));
    granted(second.claim(ClaimRequest.of("bob", "phone", "k")));
    granted(first.claim(ClaimRequest.of("cy", "phone", "k")));

    repeated(first.claim(ClaimRequest.of("bob", "phone", "k")));
    refused(Code.SOLD_OUT, first.claim(ClaimRequest.of("di", "phone", "k")));
  }

  @Test
  void nodesFollowEachOthersSalesAcrossManyItems() {
    List<ItemSpec> items =
        IntStream.range(0, 1_000).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList();
    rig.node(0).create("sale", Settings.sale().build(), items);
    for (int i = 0; i < 20; i++) {
      Sale seller = rig.node(i % 2).sale("sale");
      Sale other = rig.node(1 - i % 2).sale("sale");
      Claim claim = granted(seller.claim(ClaimRequest.of("ann" + i, "i" + i, "k")));
      refused(Code.SOLD_OUT, other.claim(ClaimRequest.of("bob", "i" + i, "k")));
      seller.cancel(CancelRequest.of(claim.id()).withRefund(true));
      seller.adjust(AdjustmentRequest.delta("i" + (999 - i), 1, "k" + i));

      assertThat(other.pause(Note.none()).items()).isEqualTo(seller.get().items());
      other.resume(Note.none());
      seller.resume(Note.none());
    }
  }

  @Test
  void idsThatDoNotExistLeaveNothingBehind() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    Doorbuster node = rig.start(rig.builder().meterRegistry(meters));

    Crowd crowd =
        Crowd.of(
            300, i -> node.sale("none" + i % 100).claimAsync(ClaimRequest.of("ann", "phone", "k")));

    assertThat(crowd.outcomes()).containsOnlyKeys("not_found");
    eventually(() -> assertThat(meters.get("doorbuster.view.campaigns").gauge().value()).isZero());
    node.create("none1", Settings.sale().build(), List.of(ItemSpec.of("phone", 1)));
    granted(node.sale("none1").claim(ClaimRequest.of("ann", "phone", "k")));
  }
}
