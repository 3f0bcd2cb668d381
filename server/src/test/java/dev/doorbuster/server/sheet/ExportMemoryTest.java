package dev.doorbuster.server.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node exports more claims than its heap could hold. */
@Tag("slow")
class ExportMemoryTest {
  // With the longest user, key and reference, these make some 35 MB as objects.
  private static final int CLAIMS = 50_000;
  private static final int CLAIMS_AT_ONCE = 1_000;
  private static final List<String> SMALL_JVM =
      List.of("-Xmx40m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  @Test
  void everyFormatStreams() throws IOException, InterruptedException {
    try (TestDatabase database = Database.SQLITE.fresh()) {
      fill(database);
      try (NodeProcess node = NodeProcess.start(SMALL_JVM, database.flags())) {
        assertThat(lines(download(node, "csv"))).isEqualTo(CLAIMS + 1);
        assertThat(lines(download(node, "jsonl"))).isEqualTo(CLAIMS);
        try (ReadableWorkbook book = new ReadableWorkbook(download(node, "xlsx").toFile());
            Stream<?> rows = book.getFirstSheet().openStream()) {
          assertThat(rows.count()).isEqualTo(CLAIMS + 1);
        }
      }
    }
  }

  private static void fill(TestDatabase database) {
    try (Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      doorbuster.create("sale", Settings.sale().build(), List.of(ItemSpec.of("a", CLAIMS)));
      Sale sale = doorbuster.sale("sale");
      for (int from = 0; from < CLAIMS; from += CLAIMS_AT_ONCE) {
        IntStream.range(from, from + CLAIMS_AT_ONCE)
            .mapToObj(n -> "x".repeat(120) + n)
            .map(text -> sale.claimAsync(ClaimRequest.of(text, "a", text).withReference(text)))
            .toList()
            .forEach(
                answer ->
                    assertThat(answer.toCompletableFuture().join()).isInstanceOf(Granted.class));
      }
    }
  }

  private static Path download(NodeProcess node, String format)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(node.url() + "/v1/campaigns/sale/export?format=" + format))
            .header("Authorization", "Bearer " + NodeProcess.ADMIN_TOKEN)
            .build();
    Path file = Scratch.folder("export").resolve("claims." + format);
    HttpResponse<Path> answer =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofFile(file));
    assertThat(answer.statusCode()).isEqualTo(200);
    return file;
  }

  private static long lines(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.count();
    }
  }
}
