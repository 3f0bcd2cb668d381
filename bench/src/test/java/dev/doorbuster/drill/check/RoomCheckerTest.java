package dev.doorbuster.drill.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.RoomRecord;
import dev.doorbuster.drill.history.RoomRecord.Handed;
import dev.doorbuster.drill.history.RoomRecord.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoomCheckerTest {
  private final List<Step> steps = new ArrayList<>();

  private void admit(long at, int count) {
    for (int i = 0; i < count; i++) {
      steps.add(new Step(steps.size(), at, "", "", at + 3000));
    }
  }

  private void buy(long at, String user, String pass) {
    steps.add(new Step(steps.size(), at, user, pass, 3000));
  }

  private List<String> verdict(Handed... handed) {
    History history =
        new History(List.of(), List.of(), List.of(), List.of())
            .with(new RoomRecord(steps, List.of(handed), List.of()));
    return Checker.check(history).stream().map(Violation::evidence).toList();
  }

  @Test
  void aUseAndAnExpiryFreePlaces() {
    admit(0, 6);
    buy(1, "ann", "p");
    buy(1, "ann", "p");
    admit(2, 1);
    admit(3000, 5);
    assertThat(verdict(new Handed("t", "p", 3000), new Handed("t", "p", 3000))).isEmpty();
    admit(3000, 1);
    assertThat(verdict()).containsExactly("change 14 makes 7 open passes");
  }

  @Test
  void tooManyAtOnceAreFound() {
    for (int i = 0; i < 9; i++) {
      admit(0, 1);
      buy(0, "ann", "p" + i);
    }
    assertThat(verdict()).containsExactly("change 16 makes 9 admissions in 0 ms");
  }

  @Test
  void aSharedAMissingASecondAndALostPassAreFound() {
    admit(0, 1);
    buy(1, "ann", "p");
    buy(2, "bob", "p");
    buy(3, "eve", "");
    buy(3000, "ann", "p");
    assertThat(verdict(new Handed("t", "p", 3000), new Handed("t", "q", 3000)))
        .containsExactly(
            "pass p served both ann and bob",
            "change 3 is a claim with no valid pass",
            "change 4 is a claim with no valid pass",
            "one ticket earned a second pass, q",
            "pass q was given out, and is not in the ledger");
  }
}
