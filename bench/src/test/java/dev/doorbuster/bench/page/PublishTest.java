package dev.doorbuster.bench.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishTest {
  @TempDir Path docs;
  private Path page;
  private Path saved;

  @BeforeEach
  void saveAResult() throws IOException {
    page = docs.resolve("performance.md");
    Files.writeString(page, "above\n" + Publish.BEGIN + "stale\n" + Publish.END + "below\n");
    Report report = new Report("lone");
    report.setup("database", "MariaDB 10.11");
    List.of(900.0, 1000.0, 1234.0).forEach(rate -> report.add("perSecond", "doorbuster", rate));
    report.add("perSecond", "recipe", 2468);
    List.of(0.0, 0.0, 7.0).forEach(count -> report.add("unexpected", "doorbuster", count));
    report.atMost("latency", 1.7, 1.25);
    saved = Files.writeString(docs.resolve("lone.json"), report.toJson().toString());
  }

  @Test
  void missesFailuresAndLossesAreShown() throws Exception {
    Publish.publish(docs, List.of(saved));
    String once = Files.readString(page);
    assertThat(once)
        .startsWith("above\n")
        .endsWith("below\n")
        .doesNotContain("stale")
        .contains("| `lone`, MariaDB | latency | 1.7 | ≤ 1.25 | **missed** |")
        .contains("| 1,000 | 900 to 1,230 |", "`unexpected` up to 7")
        .contains("| `lone`, MariaDB | `recipe` | rate |");
    Publish.publish(docs, List.of(saved));
    assertThat(Files.readString(page)).isEqualTo(once);
  }

  @Test
  void barsAreInProportion() throws Exception {
    Publish.publish(docs, List.of(saved));
    var bars =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(docs.resolve("images/performance.svg").toFile())
            .getElementsByTagName("rect");
    assertThat(List.of(bars.item(1), bars.item(2)))
        .extracting(bar -> bar.getAttributes().getNamedItem("width").getNodeValue())
        .containsExactly("93.2", "230.0");
  }

  @Test
  void anEmptyOrRepeatedResultChangesNothing() throws IOException {
    Path empty = Files.writeString(docs.resolve("failed.json"), "");
    assertThatThrownBy(() -> Publish.publish(docs, List.of(saved, empty)))
        .hasMessageContaining("failed.json is not the output");
    assertThatThrownBy(() -> Publish.publish(docs, List.of(saved, saved)))
        .hasMessageContaining("a second result");
    assertThat(Files.readString(page)).contains("stale");
  }

  @Test
  void theRealPageHasAPlaceForTheFigures() throws IOException {
    assertThat(Files.readString(Programs.projectRoot().resolve("docs/performance.md")))
        .containsSubsequence(Publish.BEGIN, Publish.END);
  }
}
