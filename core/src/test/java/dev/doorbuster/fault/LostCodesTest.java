package dev.doorbuster.fault;

import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.Replication;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A restore loses confirmations whose codes were shown. One node remembers them, or some. */
@Tag("slow")
class LostCodesTest {
  private static final Note NONE = Note.none();

  private static ClaimRequest card(String user) {
    return ClaimRequest.of(user, "card", "k");
  }

  private static List<String> buy(Sale sale, String user) {
    return granted(sale.confirm(granted(sale.claim(card(user))).id())).codes();
  }

  @Test
  void noCodeThatWasShownGoesToAnotherBuyer() {
    try (Replication pair = Replication.start(Database.POSTGRESQL, Replication.Mode.ASYNCHRONOUS);
        FaultProxy cable = FaultProxy.start();
        Rig near = new Rig(pair.database());
        Rig far = new Rig(pair.database().through(cable))) {
      Doorbuster survivor = far.node(0);
      Map<String, Claim> held = new HashMap<>();
      for (String id : List.of("whole", "holed", "forgotten")) {
        survivor.create(
            id,
            Settings.sale().hold(Duration.ofHours(1)).build(),
            List.of(ItemSpec.of("card", 0).withCodes(true), ItemSpec.of("mug", 1)));
        survivor.sale(id).addCodes("card", List.of("A", "B", "C", "D", "E", "F"), "load", NONE);
        held.put(id, granted(survivor.sale(id).claim(card("ann"))));
      }
      pair.holdBack();
      assertThat(buy(survivor.sale("whole"), "bob")).containsExactly("A");
      assertThat(granted(survivor.sale("whole").confirm(held.get("whole").id())).codes())
          .containsExactly("B");
      try (Doorbuster gone = far.builder().build()) {
        assertThat(
                List.of(
                    buy(gone.sale("holed"), "x"),
                    buy(gone.sale("holed"), "y"),
                    buy(gone.sale("forgotten"), "x")))
            .containsExactly(List.of("A"), List.of("B"), List.of("A"));
      }
      assertThat(buy(survivor.sale("holed"), "bob")).containsExactly("C");

      cable.refuse();
      pair.failOver();
      near.node(0).restored();
      cable.heal();

      aWholeMemoryOpensTheItem(near.node(0).sale("whole"));
      aHoleKeepsItClosedUntilAllOfThatIsWithdrawn(near.node(0).sale("holed"));
      withNoMemoryOnlyAWithdrawalOpensIt(near.node(0).sale("forgotten"), held.get("forgotten"));
      held.keySet().forEach(id -> assertThat(near.node(0).sale(id).audit().violations()).isEmpty());
    }
  }

  private static void reinstate(Sale sale, Map<String, List<String>> shown) {
    eventually(
        () -> {
          assertThat(sale.reinstate(NONE).refused()).isZero();
          assertThat(
                  sale.claims(Query.all()).items().stream()
                      .collect(Collectors.toMap(Claim::user, Claim::codes)))
              .isEqualTo(shown);
        });
    sale.resume(NONE);
  }

  private static void aWholeMemoryOpensTheItem(Sale sale) {
    reinstate(sale, Map.of("ann", List.of("B"), "bob", List.of("A")));

    assertThat(sale.get().codesInDoubt()).isEmpty();
    assertThat(buy(sale, "cy")).containsExactly("C");
  }

  private static void aHoleKeepsItClosedUntilAllOfThatIsWithdrawn(Sale sale) {
    reinstate(sale, Map.of("ann", List.of(), "bob", List.of("C")));

    List<String> withdrawn = new ArrayList<>();
    for (String key : List.of("1", "2")) {
      refused(Code.PAUSED, sale.claim(card("cy")));
      withdrawn.addAll(sale.withdrawCodes("card", 1, key, NONE).value());
    }

    assertThat(withdrawn).containsExactlyInAnyOrder("A", "B");
    assertThat(buy(sale, "cy")).containsExactly("D");
  }

  private static void withNoMemoryOnlyAWithdrawalOpensIt(Sale sale, Claim held) {
    reinstate(sale, Map.of("ann", List.of()));
    sale.withdrawCodes("card", List.of("F"), "not the next", NONE);

    assertThat(sale.get().codesInDoubt()).containsExactly("card");
    refused(Code.PAUSED, sale.confirm(held.id()));
    granted(sale.claim(ClaimRequest.of("cy", "mug", "k")));
    fails(Code.BELOW_COMMITTED, () -> sale.withdrawCodes("card", 5, "all", NONE));

    assertThat(sale.withdrawCodes("card", 1, "next", NONE).value()).containsExactly("A");
    assertThat(granted(sale.confirm(held.id())).codes()).containsExactly("B");
  }
}
