package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every metric that the dashboard, the alerts or the manual names exists on a running node. */
class MonitoringTest {
  private static final Pattern SELECTOR =
      Pattern.compile("\\b((?:doorbuster|jvm|process|hikaricp)_\\w+)(?:\\{([^}]*)})?");
  private static final Pattern LABEL = Pattern.compile("(\\w+)[=!]");
  private static final Pattern GROUPING = Pattern.compile("by \\(([^)]*)\\)");

  /** Each metric's labels, with the one that Prometheus adds. */
  private static final Map<String, Set<String>> SERVED = new TreeMap<>();

  @BeforeAll
  static void scrapeANodeAtWork() {
    try (LocalNode node =
            new LocalNode(
                "--redis",
                LocalNode.patient(RedisServer.shared()),
                "--access-log",
                Scratch.folder("log").resolve("calls").toString());
        var unused = node.node.doorbuster().subscribe("orders", events -> {})) {
      Client api = node.admin;
      api.claim(api.campaign("{'items':[{'id':'a','stock':1}]}"), "u", "k").is(201);
      api.put("/v1/limits/p", "{'rules':[{'limit':1,'window':'1s'}]}").is(201);
      api.campaign("{'room':{'perMinute':1}}");
      Await.until(() -> api.get("/metrics").text().contains("doorbuster_room{"));
      Await.until(() -> api.metric("doorbuster_stock") == 1);
      Await.until(() -> api.metric("doorbuster_subscription_batches_total") > 0);
      for (String line : api.get("/metrics").text().lines().toList()) {
        Matcher series = SELECTOR.matcher(line);
        if (series.lookingAt()) {
          SERVED
              .computeIfAbsent(series.group(1), name -> new TreeSet<>(Set.of("instance")))
              .addAll(labels(series));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dashboard.json", "alerts.yml"})
  void everyQueryNamesServedMetricsAndLabels(String file) throws IOException {
    List<String> queries =
        new YAMLMapper()
            .readTree(Programs.projectRoot().resolve("monitoring").resolve(file).toFile())
            .findValuesAsText("expr");
    assertThat(queries)
        .hasSizeGreaterThan(5)
        .filteredOn(query -> !query.startsWith("up{"))
        .allSatisfy(MonitoringTest::check);
  }

  @Test
  void theManualListsOurMetricsAndNoOthers() {
    String manual = ManualPage.read("docs/monitoring.md").text();
    assertThat(families(SELECTOR.matcher(manual).results().map(match -> match.group(1))))
        .isEqualTo(families(SERVED.keySet().stream()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doorbuster_nothing",
        "doorbuster_stock{item=\"a\"}",
        "sum by (item) (doorbuster_stock)"
      })
  void aWrongNameIsFound(String query) {
    assertThatThrownBy(() -> check(query)).isInstanceOf(AssertionError.class);
  }

  private static void check(String query) {
    List<String> grouped =
        GROUPING
            .matcher(query)
            .results()
            .flatMap(by -> Stream.of(by.group(1).split(", ", -1)))
            .toList();
    assertThat(SELECTOR.matcher(query).results())
        .as(query)
        .isNotEmpty()
        .allSatisfy(
            selector -> {
              assertThat(SERVED).containsKey(selector.group(1));
              assertThat(SERVED.get(selector.group(1)))
                  .containsAll(labels(selector))
                  .containsAll(grouped);
            });
  }

  private static List<String> labels(MatchResult selector) {
    return LABEL
        .matcher(Objects.toString(selector.group(2), ""))
        .results()
        .map(label -> label.group(1))
        .toList();
  }

  private static Set<String> families(Stream<String> names) {
    return names
        .filter(name -> name.startsWith("doorbuster_"))
        .map(name -> name.replaceFirst("_(bucket|count|sum|max)$", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
