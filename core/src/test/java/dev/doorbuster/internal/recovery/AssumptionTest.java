package dev.doorbuster.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.ServerName;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each part of the condition, on real databases whose clock is replaced by a number. */
@Tag("slow")
class AssumptionTest {
  private static final long END = Instant.parse("2999-01-01T00:00:00Z").toEpochMilli();

  private Database database;
  private Snapshot campaign;
  private String server;

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "MYSQL"})
  void itHoldsOnlyOnThatServerAtThatPlaceAndTime(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh());
        Database opened = Database.open(rig.database().dataSource(2), Ticker.SYSTEM)) {
      database = opened;
      rig.node(0)
          .create(
              "sale",
              Settings.sale().endsAt(Instant.ofEpochMilli(END)).build(),
              List.of(ItemSpec.of("phone", 9).withEndsAt(Instant.ofEpochMilli(END - 5000))));
      rig.node(0).close();
      campaign = database.readHere(session -> CampaignTable.live(session, "sale", null)).snapshot();
      server =
          database.readHere(
              session -> session.one("SELECT " + ServerName.of(session.dialect()), Row::text));
      long now = END - 10_000;

      assertThat(
              List.of(
                  holds(now, now - 1),
                  holds(now, now),
                  holds(now, now + 99),
                  holds(now, now + 100)))
          .containsExactly(false, true, true, false);
      for (long end : List.of(END - 5000, END)) {
        assertThat(List.of(holds(end - 10, end - 1), holds(end - 10, end)))
            .containsExactly(true, false);
      }
      for (String column : List.of("set_id", "epoch", "recovery")) {
        rig.database()
            .execute("UPDATE doorbuster_campaign SET " + column + " = " + column + " + 1");
        assertThat(holds(now, now)).as(column).isFalse();
        rig.database()
            .execute("UPDATE doorbuster_campaign SET " + column + " = " + column + " - 1");
      }
      // On MySQL, the id of the server gets another digit.
      server = server.replaceFirst("server$|:[^:]*:[^:]*$", "0$0");
      assertThat(holds(now, now)).isFalse();
    }
  }

  private boolean holds(long decidedAt, long lockedAt) {
    Draft draft = new Draft(campaign, decidedAt, Loaded.FOR_NEWCOMER);
    draft.decide(Order.of(ClaimRequest.of("ann", "phone", "k")));
    String condition =
        new Assumption(new TimedSnapshot(campaign, 0, decidedAt), server)
            .condition(database.dialect(), draft.diff())
            .replace(database.dialect().clock(), Long.toString(lockedAt));
    return database.readHere(
            session ->
                session.number("SELECT COUNT(*) FROM doorbuster_campaign WHERE " + condition))
        == 1;
  }
}
