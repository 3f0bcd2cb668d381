package dev.doorbuster.fault;

import static dev.doorbuster.Code.RATE_LIMITED;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What every fault test asks of a sale. */
final class Sales {
  private Sales() {}

  static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }

  /** Opens a sale, and has a larger crowd buy it out on two nodes. */
  static void sellExactly(Rig rig, String id, int stock, int buyers) {
    rig.sale(id, Settings.sale(), stock);
    sellOut(rig, id, stock, buyers);
  }

  /** Has a crowd on two nodes buy exactly the units that are left, and every winner repeat. */
  static void sellOut(Rig rig, String id, int left, int buyers) {
    Sale[] nodes = {rig.node(0).sale(id), rig.node(1).sale(id)};
    Crowd crowd = Crowd.buyers("last", buyers, "phone", nodes);
    assertThat(crowd.outcomes()).isEqualTo(Map.of("granted", left, "sold_out", buyers - left));
    List<Claim> won = crowd.claims();
    assertThat(Crowd.of(left, i -> nodes[i % 2].claimAsync(phone(won.get(i).user()))).outcomes())
        .isEqualTo(Map.of("repeated", left));
    assertThat(item(nodes[1], "phone").available()).isZero();
    assertThat(nodes[1].audit().violations()).isEmpty();
  }

  /** Shows that both nodes use the gate: only through it do they share a rate limit. */
  static void assertGated(Rig rig) {
    String id = "gated";
    rig.sale(
        id,
        Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofHours(1))),
        1_000_000);
    eventually(
        () -> {
          String user = "u" + System.nanoTime();
          granted(rig.node(0).sale(id).claim(ClaimRequest.of(user, "phone", "1")));
          refused(RATE_LIMITED, rig.node(1).sale(id).claim(ClaimRequest.of(user, "phone", "2")));
        });
  }

  static List<String> buyersOf(Sale sale) {
    return everyPage(sale::claims, Query.all().withLimit(1_000)).stream().map(Claim::user).toList();
  }
}
