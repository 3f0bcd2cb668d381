package dev.doorbuster.bench.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishTest {

  @TempDir Path root;
  private Path docs;
  private Path page;
  private Path tables;
  private Path saved;

  @BeforeEach
  void saveAResult() throws IOException {
    docs = Files.createDirectory(root.resolve("docs"));
    page = docs.resolve("performance.md");
    Files.writeString(
        page, "above\n" + Publish.begin("shapes") + "stale\n" + Publish.END + "below\n");
    tables = Files.createDirectories(root.resolve("bench/results")).resolve("README.md");
    Files.writeString(tables, Publish.begin("figures") + Publish.END);
    for (String readme : List.of("README.md", "README.zh-CN.md")) {
      Files.writeString(root.resolve(readme), Publish.begin("headline") + Publish.END);
    }
    Report report = new Report("lone");
    report.setup("database", "MariaDB 10.11");
    List.of(900.0, 1000.0, 1234.0).forEach(rate -> report.add("perSecond", "doorbuster", rate));
    report.add("perSecond", "recipe", 2468);
    List.of(0.0, 0.0, 7.0).forEach(count -> report.add("unexpected", "doorbuster", count));
    report.setup("commit", "abc1234");
    report.atMost("median over the recipe's", 1.7, 1.25);
    report.add("p50Millis", "doorbuster", 1.7);
    report.add("p50Millis", "recipe", 1);
    saved = Files.writeString(docs.resolve("lone.json"), report.toJson().toString());
  }

  @Test
  void ratiosFailuresAndLossesAreShown() throws Exception {
    Publish.publish(root, List.of(saved));
    String once = Files.readString(page);
    assertThat(once)
        .startsWith("above\n")
        .endsWith("below\n")
        .doesNotContain("stale")
        .contains("| 1.7 | 1 (`recipe`) | 1.7 | `lone`, MariaDB |", "Not measured: `servlet`");
    assertThat(Files.readString(tables))
        .contains("| 1,000 | 900 to 1,230 |", "`unexpected` up to 7", "| 1.7 | ≤ 1.25 | missed |")
        .contains("| `lone`, MariaDB | `recipe` | rate, p50 |");
    Publish.publish(root, List.of(saved));
    assertThat(Files.readString(page)).isEqualTo(once);
  }

  @Test
  void aRunThatWasNotRepeatedKeepsItsFiguresAndItsCommit() throws IOException {
    Publish.publish(root, List.of(saved));
    Report later = new Report("checkout");
    later.setup("commit", "def5678");
    later.setup("database", "MariaDB 10.11");
    Map.of("doorbuster", 900.0, "recipe", 100.0, "skip_locked", 300.0)
        .forEach((name, rate) -> later.add("perSecond", name, rate));
    Publish.publish(root, List.of(Files.writeString(saved, later.toJson().toString())));

    assertThat(Files.readString(page))
        .containsSubsequence(
            "| 900 | 300 (`skip_locked`) | 3 | `checkout`, MariaDB |",
            "| 1.7 | `lone`, MariaDB |",
            "commit def5678 and abc1234")
        .doesNotContain("| `opening`");
    assertThat(Files.readString(tables)).contains("`lone`, MariaDB, abc1234");
    for (String readme : List.of("README.md", "README.zh-CN.md")) {
      assertThat(Files.readString(root.resolve(readme)))
          .contains("| 900 | 300 | 3 |")
          .doesNotContain("1.7", "`");
    }
    later.setup("scale", "0.1");
    Files.writeString(saved, later.toJson().toString());
    assertThatThrownBy(() -> Publish.publish(root, List.of(saved))).hasMessageContaining("--scale");
  }

  @Test
  void barsAreInProportion() throws Exception {
    Publish.publish(root, List.of(saved));
    var bars =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(tables.resolveSibling("rates.svg").toFile())
            .getElementsByTagName("rect");
    assertThat(List.of(bars.item(1), bars.item(2)))
        .extracting(bar -> bar.getAttributes().getNamedItem("width").getNodeValue())
        .containsExactly("93.2", "230.0");
  }

  @Test
  void anEmptyOrRepeatedResultChangesNothing() throws IOException {
    Path empty = Files.writeString(docs.resolve("failed.json"), "");
    assertThatThrownBy(() -> Publish.publish(root, List.of(saved, empty)))
        .hasMessageContaining("failed.json is not the output");
    assertThatThrownBy(() -> Publish.publish(root, List.of(saved, saved)))
        .hasMessageContaining("a second result");
    assertThat(Files.readString(page)).contains("stale");
  }

  @Test
  void theRealPageHasAPlaceForTheFigures() throws IOException {
    Path project = Programs.projectRoot();
    assertThat(Files.readString(project.resolve("docs/performance.md")))
        .containsSubsequence(Publish.begin("shapes"), Publish.END);
    assertThat(Files.readString(project.resolve("bench/results/README.md")))
        .containsSubsequence(Publish.begin("figures"), Publish.END);
  }
}
