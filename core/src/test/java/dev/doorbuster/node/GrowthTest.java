package dev.doorbuster.node;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Receivers;
import dev.doorbuster.Sale;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.RowMeter;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * At ten times the size, the rows that the database reads grow no faster than the answer: for every
 * method of the API, and every kind of due work.
 */
@Tag("slow")
class GrowthTest {
  private static final int SMALL = 100;

  /** For what differs by chance, such as how calls fall into batches. */
  private static final int SLACK_ROWS = 60;

  /** These ask the database nothing, or only through another method, or follow lost commits. */
  private static final Set<String> NO_READS =
      Set.of(
          "id",
          "campaign",
          "sale",
          "lottery",
          "room",
          "keys",
          "limits",
          "receivers",
          "limiter",
          "close",
          "status",
          "traffic",
          "rehearse",
          "inForce",
          "authenticate",
          "sign",
          "signAgain",
          "verify",
          "isSignedOut",
          "forecast",
          "settings",
          "admits",
          "restored",
          "reinstate",
          "giveUp");

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "MYSQL", "POSTGRESQL"})
  void whatIsReadGrowsNoFasterThanTheAnswer(Ledger ledger) throws Exception {
    try (Rig rig = new Rig(ledger.fresh())) {
      Map<String, Workload.Cost> small = new Workload(rig, ledger, SMALL).run();
      Map<String, Workload.Cost> large = new Workload(rig, ledger, 10 * SMALL).run();

      List<String> tooFast = new ArrayList<>();
      small.forEach(
          (name, cost) -> {
            long rows = large.get(name).rows();
            // Twice what the answer explains. A scan would take five times that.
            if (rows > cost.rows() * (cost.answerGrows() ? 20 : 2) + SLACK_ROWS) {
              tooFast.add(name + ": " + cost.rows() + " rows, then " + rows);
            }
          });
      assertThat(tooFast).isEmpty();
      Set<String> untried = methodsAndDueWork();
      small.keySet().forEach(name -> untried.removeAll(List.of(name.split("\\W+"))));
      assertThat(untried).as("what Workload must try too").isEmpty();
      assertThat(scan(rig, ledger)).as("the count of a scan").isGreaterThan(10 * SMALL / 2);
    }
  }

  private static Set<String> methodsAndDueWork() throws ReflectiveOperationException {
    Field dueWork = Features.class.getDeclaredField("DUE_WORK");
    dueWork.setAccessible(true);
    return Stream.concat(
            ((List<?>) dueWork.get(null)).stream().map(work -> work.getClass().getSimpleName()),
            Stream.of(
                    Doorbuster.class,
                    Sale.class,
                    Lottery.class,
                    LocalCampaign.class,
                    WaitingRoom.class,
                    AccessKeys.class,
                    RateLimits.class,
                    Receivers.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .map(Method::getName)
                .filter(name -> !name.endsWith("Async") && !NO_READS.contains(name)))
        .collect(toCollection(TreeSet::new));
  }

  /** Shows that the meter sees rows which a query passes over. */
  private static long scan(Rig rig, Ledger ledger) {
    RowMeter meter = new RowMeter(ledger);
    DataSource pool = meter.on(rig.database().dataSource());
    return meter.of(
        () -> {
          try (Connection connection = pool.getConnection();
              Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SELECT seq FROM doorbuster_claim WHERE quantity = 77");
            connection.rollback();
          } catch (SQLException e) {
            throw new AssertionError(e);
          }
        });
  }
}
