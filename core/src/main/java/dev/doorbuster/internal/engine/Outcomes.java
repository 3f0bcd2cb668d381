package dev.doorbuster.internal.engine;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** Numbers the outcomes of claims and draws, so that counting one takes no look-up. */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this process.
final class Outcomes {
  private static final int REPEATED = 3;
  private static final int FIRST_CODE = 4;
  static final List<String> NAMES =
      Stream.concat(
              Stream.of("granted", "drawn", "entered", "repeated"),
              Stream.of(Code.values()).map(Code::wireName))
          .toList();

  /** One cell for each outcome at each stage. */
  static final int CELLS = NAMES.size() * Stage.values().length;

  static final int SOLD_OUT_BY_VIEW = cell(Stage.VIEW, Refusal.of(Code.SOLD_OUT, ""));

  private Outcomes() {}

  static int cell(Stage stage, Object answer) {
    return stage.ordinal() * NAMES.size() + of(answer);
  }

  static String name(int cell) {
    return NAMES.get(cell % NAMES.size());
  }

  static boolean isRefusal(int cell) {
    return cell % NAMES.size() >= FIRST_CODE;
  }

  static Stage stage(int cell) {
    return Stage.values()[cell / NAMES.size()];
  }

  private static int of(Object answer) {
    if (answer instanceof Refusal refusal) {
      return FIRST_CODE + refusal.code().ordinal();
    }
    if (answer instanceof Records.Accepted accepted) {
      return accepted.repeated() ? REPEATED : NAMES.indexOf(accepted.outcome());
    }
    return FIRST_CODE
        + (answer instanceof DoorbusterException e ? e.code() : Code.UNAVAILABLE).ordinal();
  }
}
