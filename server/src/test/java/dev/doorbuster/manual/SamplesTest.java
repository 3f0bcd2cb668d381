package dev.doorbuster.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Manual;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.RedisCluster;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the samples of this manual and of the last release's, as they are printed. The starter's
 * tests run the Spring ones.
 */
@Tag("slow")
class SamplesTest {
  private static final String PROGRAM =
      """
      import dev.doorbuster.*;
      import dev.doorbuster.limit.*;
      import io.micrometer.core.instrument.Metrics;
      import java.math.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.function.*;

      public class Page {
        public static void run(javax.sql.DataSource dataSource, String redisUri, Consumer<Object> out) {
          %s
        }
      }
      """;

  static Stream<Arguments> javaPages() {
    return Stream.concat(
        Stream.of("java-library.md", "configuration.md", "whole-event.md")
            .flatMap(page -> Stream.of(Manual.values()).map(manual -> Arguments.of(manual, page))),
        Stream.of(Arguments.of(Manual.TODAY, "codes.md")));
  }

  @ParameterizedTest
  @MethodSource("javaPages")
  void theJavaPrintsWhatItsCommentsSay(Manual manual, String page) throws Exception {
    String code = String.join("\n", manual.page(page).blocks("java"));
    List<String> said =
        Pattern.compile("println.*; // (.*)").matcher(code).results().map(m -> m.group(1)).toList();
    String program = PROGRAM.formatted(code.replace("System.out.println", "out.accept"));
    List<String> printed = new ArrayList<>();
    Consumer<Object> out = value -> printed.add(String.valueOf(value));
    try (TestDatabase database = Database.SQLITE.fresh();
        URLClassLoader samples = ManualPage.compile(List.of(program))) {
      samples
          .loadClass("Page")
          .getMethod("run", DataSource.class, String.class, Consumer.class)
          .invoke(null, database.dataSource(), RedisServer.shared().uri(), out);
    }
    assertThat(printed).isNotEmpty().isEqualTo(said);
  }

  @ParameterizedTest
  @EnumSource
  void theQuickStartsProgramRunsAndItsSubscriberShips(Manual manual, @TempDir Path folder)
      throws Exception {
    ManualPage page = manual.page("quick-start.md").section("Library");
    String url = "jdbc:sqlite:" + folder.resolve("first-sale.db");
    String program =
        page.blocks("java")
            .get(0)
            .replace("jdbc:sqlite:first-sale.db", url)
            .replace("main(String[] args)", "run(java.util.function.Consumer<String> out)")
            .replace("System.out.println", "out.accept");
    String subscriber =
        PROGRAM.formatted(
            "try (Doorbuster doorbuster = Doorbuster.builder().ledger(dataSource).build()) {"
                + manual
                    .page("events.md")
                    .blocks("java")
                    .get(0)
                    .replace("System.out.println", "out.accept")
                + "dev.doorbuster.testkit.Await.until(() -> doorbuster.subscriptions().get(0).events() == 0);}");
    List<Object> printed = new CopyOnWriteArrayList<>();
    Consumer<Object> out = printed::add;
    try (TestDatabase database = TestDatabase.ofUrl(url, Database.SQLITE);
        URLClassLoader samples = ManualPage.compile(List.of(program, subscriber))) {
      samples.loadClass("FirstSale").getMethod("run", Consumer.class).invoke(null, out);
      samples
          .loadClass("Page")
          .getMethod("run", DataSource.class, String.class, Consumer.class)
          .invoke(null, database.dataSource(), null, out);
    }
    assertThat(printed)
        .containsExactly(
            "ana: CONFIRMED",
            "bo: CONFIRMED",
            "cai: SOLD_OUT",
            "ship mug to ana",
            "ship mug to bo");
  }

  @Test
  void theReportInSqlReadsTextsAsTheyWereSent() throws Exception {
    try (TestDatabase database = Database.MARIADB.fresh();
        Doorbuster node = Doorbuster.builder().ledger(database.dataSource()).build();
        Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      node.create("618", Settings.sale().build(), List.of(ItemSpec.of("茅台", 5)));
      node.sale("618").claim(ClaimRequest.of("鲍勃", "茅台", "order-1").withQuantity(2));

      ResultSet row =
          statement.executeQuery(ManualPage.read("docs/whole-event.md").blocks("sql").get(0));

      assertThat(row.next()).isTrue();
      assertThat(List.of(row.getObject(1), row.getObject(2), row.getObject(3), row.getInt(4)))
          .containsExactly("茅台", "鲍勃", "order-1", 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theQuickStartsCurlSessionIsTrue(Manual manual) throws Exception {
    try (NodeProcess node = NodeProcess.start()) {
      Terminal.replay(shellFor(node), manual.page("quick-start.md").blocks("console"));
    }
  }

  @Test
  void theReadmesCurlSessionIsTrue() throws Exception {
    List<String> session = ManualPage.read("README.md").blocks("console");
    assertThat(ManualPage.read("README.zh-CN.md").blocks("console"))
        .isNotEmpty()
        .isEqualTo(session);
    try (NodeProcess node = NodeProcess.start()) {
      Terminal.replay(shellFor(node), session);
    }
  }

  @Test
  void theRedisWalkIsTrue() throws Exception {
    ManualPage page = ManualPage.read("docs/from-a-redis-counter.md");
    try (RedisServer redis = RedisServer.start();
        RedisCluster cluster = RedisCluster.start();
        // The longest time-out, so that a busy machine is not taken for an outage.
        NodeProcess node = NodeProcess.start("--redis", redis.uri() + "?timeout=60s")) {
      StringBuilder setup = new StringBuilder(shellFor(node));
      setup.append("CLUSTER_PORT=%d\n".formatted(cluster.primaries().get(0).port()));
      setup.append(
          "redis-cli() { '%s' --no-raw -p %d \"$@\"; }\n"
              .formatted(Programs.find("redis").resolve("redis-cli"), redis.port()));
      for (String script : page.blocks("lua")) {
        String file = script.substring("-- ".length(), script.indexOf(':'));
        setup.append("cat >%s <<'END'\n%sEND\n".formatted(file, script));
      }
      Terminal.replay(setup.toString(), page.blocks("console"));
    }
  }

  @Test
  void theChinesePagesShowTheSameSamples() {
    ManualPage english = ManualPage.read("docs/from-a-redis-counter.md");
    ManualPage chinese = ManualPage.read("docs/from-a-redis-counter.zh-CN.md");
    assertThat(chinese.blocks("console")).isEqualTo(english.blocks("console"));
    assertThat(chinese.blocks("lua")).isEqualTo(english.blocks("lua"));
    assertThat(ManualPage.read("docs/quick-start.md").text().replaceAll("\\s+", ""))
        .contains(ManualPage.read("README.zh-CN.md").blocks("java").get(0).replaceAll("\\s+", ""));
  }

  private static String shellFor(NodeProcess node) {
    return "export no_proxy='*'\nURL=%s\nTOKEN=%s\n".formatted(node.url(), NodeProcess.ADMIN_TOKEN);
  }
}
