package dev.doorbuster.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.rig.Tour;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Under a campaign's lock, every statement names its number and keeps to its tables. */
@Tag("slow")
class ShardableTest {
  private static final Pattern LOCK =
      Pattern.compile("FROM doorbuster_campaign WHERE campaign_no = (\\d+) FOR UPDATE");
  private static final Pattern TABLE =
      Pattern.compile("(?:FROM|JOIN|INTO|UPDATE) (doorbuster_\\w+)");
  private static final Set<String> SHARDED =
      Pattern.compile("DELETE FROM (\\w+)")
          .matcher(Doorbuster.schema("shardingsphere", 2))
          .results()
          .map(table -> table.group(1))
          .collect(Collectors.toSet());

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aCampaignsTransactionStaysOnItsShard(Ledger ledger) {
    List<String> checked = new CopyOnWriteArrayList<>();
    List<String> strays = new CopyOnWriteArrayList<>();
    ThreadLocal<String> locked = new ThreadLocal<>();
    Tap tap =
        new Tap() {
          @Override
          public void running(String sql) {
            Matcher lock = LOCK.matcher(sql);
            if (lock.find()) {
              locked.set(lock.group(1));
            } else if (sql.equals("COMMIT")) {
              locked.remove();
            } else if (locked.get() != null) {
              (staysOn(locked.get(), sql) ? checked : strays).add(sql);
            }
          }

          @Override
          public void returning(Connection connection) {
            locked.remove();
          }
        };
    try (TestDatabase database = ledger.fresh()) {
      Tour.take(tap.on(database.dataSource()), database);
    }
    assertThat(strays).isEmpty();
    for (String kind : List.of("SELECT", "INSERT", "UPDATE", "DELETE")) {
      assertThat(checked).anyMatch(sql -> sql.startsWith(kind) && sql.contains("doorbuster_"));
    }
  }

  @Test
  void aStrayStatementIsNoticed() {
    assertThat(
            List.of(
                "SELECT name FROM doorbuster_subscription WHERE campaign_no = 7",
                "SELECT seq FROM doorbuster_claim WHERE seq = 7",
                "DELETE FROM doorbuster_hold WHERE campaign_no = 70",
                "INSERT INTO doorbuster_hold (seq) VALUES (7)"))
        .noneMatch(sql -> staysOn("7", sql));
  }

  private static boolean staysOn(String number, String sql) {
    List<String> tables = TABLE.matcher(sql).results().map(table -> table.group(1)).toList();
    String named =
        "(?s)INSERT INTO \\w+ \\([^)]*\\bcampaign_no\\b.*"
            + ("|.*WHERE.*campaign_no = (\\?|(\\(SELECT CAST\\()?" + number + "\\b).*");
    return tables.isEmpty() || (SHARDED.containsAll(tables) && sql.matches(named));
  }
}
