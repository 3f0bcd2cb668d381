package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.LoadedRows;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A rule that looks at what it did not declare fails, where it could otherwise grant twice. */
class UndeclaredRowsTest {
  @Test
  void everyKindOfReadThrows() {
    Snapshot campaign =
        MemoryLedger.created(
            Settings.sale().build(), List.of(ItemSpec.of("mug", 1)), Instant.EPOCH);
    LoadedRows loaded = new LoadedRows();
    loaded.put("regular", new Loaded.User(Totals.NONE, List.of()));
    List<Consumer<Draft>> reads =
        List.of(
            draft -> draft.rows().account("ann"),
            draft -> draft.rows().find(1),
            draft -> draft.rows().find("regular", "key"),
            draft -> draft.counted(new CounterKey(16, "regular", 0)),
            draft -> draft.get(new AdjustCommand.Key("key")));

    for (Consumer<Draft> read : reads) {
      assertThatThrownBy(() -> read.accept(new Draft(campaign, 0, loaded)))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("had not declared");
    }
  }
}
