package dev.doorbuster.fault;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.UNAVAILABLE;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Feeds;
import dev.doorbuster.rig.Formats;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.rig.Tour;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.Replication;
import dev.doorbuster.testkit.ShardServers;
import dev.doorbuster.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A ledger on two servers behind ShardingSphere-JDBC. Odd campaign numbers are on shard 1. */
@Tag("slow")
class ShardsTest {
  private static final String RULES = Doorbuster.schema("shardingsphere", 2);
  private static ShardServers servers;
  private static TestDatabase ledger;
  private static Path empty;

  @BeforeAll
  static void start() {
    ShardServers.requireEngine();
    servers = ShardServers.start(Database.MARIADB, 2, Doorbuster.schema("mariadb"));
    ledger = servers.ledger(RULES);
    empty = servers.shard(0).dump();
  }

  @BeforeEach
  void clear() {
    servers.shard(0).load(empty);
    servers.shard(1).load(empty);
  }

  @AfterAll
  static void stop() {
    if (servers != null) servers.close();
  }

  @Test
  void everyKindOfStatementPassesTheEngineOverMysqlToo() {
    try (ShardServers mysql = ShardServers.start(Database.MYSQL, 2, Doorbuster.schema("mysql"));
        TestDatabase sharded = mysql.ledger(RULES)) {
      Tour.take(sharded.dataSource(), sharded);
      assertThat(mysql.shard(0).queryLong("SELECT COUNT(*) FROM doorbuster_campaign")).isOne();
      assertThat(mysql.shard(1).queryLong("SELECT COUNT(*) FROM doorbuster_campaign")).isOne();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, killed", "1, frozen", "1, read-only", "0, killed"})
  void campaignsOnTheOtherShardKeepSelling(int shard, String fault) {
    try (Rig rig = new Rig(ledger)) {
      Sale odd = rig.sale("odd", Settings.sale(), 1000);
      Sale even = rig.sale("even", Settings.sale(), 1000);
      Sale hit = shard == 1 ? odd : even;
      Sale spared = shard == 1 ? even : odd;
      Doorbuster node = rig.node(0);
      granted(hit.claim(phone("ann")));
      DatabaseServer server = servers.server(shard);
      try {
        switch (fault) {
          case "killed" -> server.kill();
          case "frozen" -> server.freeze();
          default -> server.setReadOnly(true);
        }
        Await.until(() -> node.status().shardsDown().equals(List.of(shard)));
        assertThat(node.status().campaignsDown()).containsExactly(hit.id());
        Await.until(() -> spared.claim(phone("first")) instanceof Granted);
        for (int i = 0; i < 10; i++) {
          assertThat(fails(UNAVAILABLE, () -> hit.claim(phone("bo"))))
              .hasMessageContaining("shard " + shard + " is down");
          granted(spared.claim(phone("u" + i)));
        }
        assertThat(node.status().ledgerUp()).isTrue();
        fails(UNAVAILABLE, () -> node.campaigns(Query.all()));
        if (shard == 1) {
          granted(rig.sale("new", Settings.sale(), 1).claim(phone("ann")));
        }
      } finally {
        switch (fault) {
          case "killed" -> server.restart();
          case "frozen" -> server.thaw();
          default -> server.setReadOnly(false);
        }
      }
      Await.until(() -> hit.claim(phone("bo")) instanceof Granted);
      repeated(hit.claim(phone("ann")));
      assertThat(hit.audit().violations()).isEmpty();
      assertThat(spared.audit().violations()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void grantsThatAShardLosesInAFailoverArePutBack(int shard) {
    try (Replication pair = Replication.start(Database.MARIADB, Replication.Mode.ASYNCHRONOUS)) {
      pair.database().load(empty);
      List<TestDatabase> shards = new ArrayList<>(List.of(servers.shard(0), servers.shard(1)));
      shards.set(shard, pair.database());
      try (Rig rig = new Rig(ShardServers.ledger(RULES, shards))) {
        Sale odd = rig.sale("odd", Settings.sale(), 10);
        Sale even = rig.sale("even", Settings.sale(), 10);
        Sale hit = shard == 1 ? odd : even;
        Sale spared = shard == 1 ? even : odd;
        List<Sale> nodes = List.of(hit, rig.node(1).sale(hit.id()));
        pair.holdBack();
        for (int i = 0; i < 10; i++) {
          granted(nodes.get(i % 2).claim(phone("u" + i)));
        }
        List<Event> events = hit.events(0, 100);
        assertThat(pair.on(pair.other()).queryLong("SELECT SUM(sold) FROM doorbuster_item"))
            .isZero();

        pair.failOver();
        eventually(() -> assertThat(spared.claim(phone("ann"))).isInstanceOf(Granted.class));
        eventually(() -> repeated(hit.claim(phone("u1"))));
        eventually(() -> refused(Code.SOLD_OUT, nodes.get(1).claim(phone("late"))));
        assertThat(pair.on(pair.primary()).queryLong("SELECT SUM(sold) FROM doorbuster_item"))
            .isEqualTo(10);
        assertThat(Feeds.gist(hit.events(0, 100))).isEqualTo(Feeds.gist(events));
        assertThat(hit.audit().violations()).isEmpty();
      }
    }
  }

  @Test
  void aDeletionThatBrokeOffAtAnyWriteIsFinishedByARepeat() {
    AtomicInteger left = new AtomicInteger();
    Tap crash =
        new Tap() {
          @Override
          public void running(String sql) throws SQLException {
            if (sql.matches("(?s)(INSERT|UPDATE|DELETE|COMMIT).*")
                && Thread.currentThread().getName().contains("ledger")
                && left.getAndDecrement() <= 0) {
              throw new SQLException("the node died", "HY000");
            }
          }
        };
    try (Rig rig = new Rig(ledger)) {
      Doorbuster dying = rig.start(rig.builder().ledger(crash.on(ledger.dataSource())));
      int crashes = 0;
      for (boolean deleted = false; !deleted; crashes++) {
        Sale sale = rig.sale("doomed-" + crashes, Settings.sale(), 1);
        eventually(() -> assertThat(sale.claim(phone("ann"))).isInstanceOf(Granted.class));
        sale.end(Note.none());
        left.set(crashes);
        try {
          dying.sale(sale.id()).delete();
          deleted = true;
        } catch (DoorbusterException e) {
          assertThat(e.code()).isIn(UNAVAILABLE, Code.OUTCOME_UNKNOWN);
          // The first repeat deletes it, unless the broken call already did.
          eventually(() -> fails(Code.GONE, sale::delete));
        }
      }
      assertThat(crashes).isGreaterThan(2);
      for (int shard = 0; shard < 2; shard++) {
        TestDatabase rows = servers.shard(shard);
        Await.until(() -> rows.queryLong("SELECT COUNT(*) FROM doorbuster_item") == 0);
        assertThat(rows.queryLong("SELECT COUNT(*) FROM doorbuster_claim")).isZero();
      }
      assertThat(rig.node(0).campaigns(Query.all()).items()).isEmpty();
    }
  }

  @Test
  void aCreationThatBrokeOffAtAnyStatementIsFinishedByARepeat() {
    AtomicInteger left = new AtomicInteger();
    Tap crash =
        new Tap() {
          @Override
          public void running(String sql) throws SQLException {
            if (StackWalker.getInstance()
                    .walk(all -> all.anyMatch(f -> f.getClassName().endsWith("SingleWrite")))
                && left.getAndDecrement() <= 0) {
              throw new SQLException("the node died", "HY000");
            }
          }
        };
    try (Rig rig = new Rig(ledger)) {
      left.set(Integer.MAX_VALUE);
      Doorbuster dying = rig.start(rig.builder().ledger(crash.on(ledger.dataSource())));
      int crashes = 0;
      for (boolean made = false; !made; crashes++) {
        String id = UUID.randomUUID().toString();
        left.set(crashes);
        try {
          dying.create(id, Settings.sale().build(), List.of(ItemSpec.of("phone", 1)));
          made = true;
        } catch (DoorbusterException e) {
          assertThat(e).hasMessageContaining("the node died");
          fails(NOT_FOUND, rig.node(0).sale(id)::get);
        }
        assertThat(rig.sale(id, Settings.sale(), 1).audit().violations()).isEmpty();
      }
      assertThat(crashes).isGreaterThan(5);
      assertThat(rig.node(0).campaigns(Query.all()).items()).hasSize(crashes);
    }
  }

  @Test
  void aCampaignOutlivesTheLossOfItsEntryInTheDirectory() {
    try (Rig rig = new Rig(ledger)) {
      granted(rig.sale("kept", Settings.sale(), 1).claim(phone("ann")));
      servers.shard(0).execute("DELETE FROM doorbuster_directory");
      granted(rig.sale("next", Settings.sale(), 1).claim(phone("ann")));
      repeated(rig.node(1).sale("kept").claim(phone("ann")));
      assertThat(
              rig.node(1)
                  .create("kept", Settings.sale().build(), List.of(ItemSpec.of("phone", 1)))
                  .repeated())
          .isTrue();
    }
  }

  @Test
  void aLedgerMovesOverByThePrintedSteps() {
    try (Rig single = new Rig(Database.MARIADB.fresh())) {
      for (String id : List.of("a", "b", "c")) {
        granted(single.sale(id, Settings.sale().userLimit(1), 5).claim(phone("ann")));
      }
      single.node(0).close();
      Path dump = single.database().dump();
      servers.shard(0).load(dump);
      servers.shard(1).load(dump);
    }
    try (Rig rig = new Rig(ledger)) {
      assertThat(fails(INVALID, () -> rig.node(0))).hasMessageContaining("finish moving the rows");
      String move =
          RULES
              .lines()
              .filter(line -> line.startsWith("#> "))
              .map(line -> line.substring(3))
              .collect(joining("\n"));
      for (int shard = 0; shard < 2; shard++) {
        Formats.runScript(servers.shard(shard), "SET @shard = " + shard + ";\n" + move);
      }
      rig.sale("d", Settings.sale(), 1);
      assertThat(rig.node(0).campaigns(Query.all()).items())
          .extracting(Campaign::id)
          .containsExactly("a", "b", "c", "d");
      for (String id : List.of("a", "b", "c")) {
        // On a new server, the first node waits for any others.
        eventually(() -> repeated(rig.node(0).sale(id).claim(phone("ann"))));
        granted(rig.node(0).sale(id).claim(phone("bo")));
        assertThat(rig.node(0).sale(id).audit().violations()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'shard_${0..1}.doorbuster_hold', 'shard_0.doorbuster_hold', doorbuster_hold",
    "'- shard_0.doorbuster_policy', '- shard_1.doorbuster_policy', doorbuster_policy",
    "'shard_', 'ds_', doorbuster_campaign",
    "'innodb_lock_wait_timeout = 1', 'innodb_lock_wait_timeout = 50', connectionInitSql"
  })
  void otherRulesStopTheStartByName(String printed, String changed, String named) {
    String rules = RULES.replace(printed, changed).replaceAll("    bindingTables:\n.*\n", "");
    try (Rig rig = new Rig(servers.ledger(rules))) {
      assertThat(fails(INVALID, () -> rig.node(0))).hasMessageContaining(named);
    }
  }

  private static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }
}
