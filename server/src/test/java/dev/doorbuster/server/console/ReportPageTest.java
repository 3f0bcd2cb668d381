package dev.doorbuster.server.console;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Query;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Await;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReportPageTest {
  private static final String SALE = "/console/campaigns/drop";
  private static final String NAME = "=1+1 <b>";

  private static Site site;
  private static Visitor viewer;
  private static Claim held;
  private static Claim paid;

  @BeforeAll
  static void sellOut() {
    site = new Site();
    site.engine.create(
        "drop",
        Settings.sale().hold(Duration.ofHours(1)).build(),
        List.of(ItemSpec.of("b", 5), ItemSpec.of("a", 2).withName(NAME)));
    Sale sale = site.engine.sale("drop");
    sale.claim(ClaimRequest.of("bo", "a", "k"));
    held = ((Granted) sale.claim(ClaimRequest.of("ann", "a", "k-7").withReference("SO-7"))).claim();
    for (String user : List.of("cy", "di", "ed")) {
      sale.claim(ClaimRequest.of(user, "a", "k"));
    }
    Await.until(() -> sale.report(Query.all()).refusals().getOrDefault("sold_out", 0L) == 3);
    Await.until(() -> sale.report(Query.all()).at().isAfter(held.createdAt().plusSeconds(1)));
    paid = ((Granted) sale.confirm(held.id())).claim();
    viewer = site.signIn(Site.VIEWER);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void thePageTellsHowTheSaleWent() {
    Visitor.Answer page = viewer.get(SALE + "/report");
    assertThat(page.text("#funnel b")).isEqualTo("5 2 1");
    assertThat(page.text("#paid")).isEqualTo("50%");
    assertThat(page.text("#refusals dt, #refusals b")).isEqualTo("Sold out 3");
    assertThat(page.text("#report-items tbody tr:first-child"))
        .startsWith(NAME)
        .endsWith(Formats.time(held.createdAt(), UTC) + " 3");
    assertThat(page.text("#chart-opening rect")).contains("turned away, 5 left");
  }

  @Test
  void theFunnelLeadsThroughAWaitingRoom() {
    Sale sale = site.sale("queue", Settings.sale().room(Room.perMinute(6000)));
    RoomVisit[] visit = {null};
    Await.until(
        () -> {
          String ticket = visit[0] == null ? null : visit[0].ticket();
          visit[0] = site.engine.room("queue").visit(ticket, null).toCompletableFuture().join();
          return visit[0].pass() != null;
        });
    sale.claim(ClaimRequest.of("ann", "a", "other").withPass(visit[0].pass()));
    Visitor.Answer page = viewer.get("/console/campaigns/queue/report");
    assertThat(page.html().select("#funnel b").eachAttr("id"))
        .startsWith("funnel-joined", "funnel-admitted", "funnel-requests");
    assertThat(page.text("#funnel b")).isEqualTo("1 1 1 1 1");
  }

  @Test
  void theWorkbookHasTheSameFiguresAndNoFormula() throws IOException {
    String cookies =
        viewer.cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(site.url + SALE + "/report.xlsx"))
            .header("Cookie", cookies)
            .build();
    byte[] file =
        Visitor.HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join().body();
    try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file))) {
      assertThat(book.getSheets().map(Sheet::getName))
          .containsExactly("Report", "Items", "Timeline");
      Row item = book.findSheet("Items").orElseThrow().read().get(1);
      assertThat(item.getCell(0).getType()).isEqualTo(CellType.STRING);
      assertThat(item.stream().map(Cell::getRawValue))
          .startsWith(NAME, "a", "2", "1", "1", "0", "0", "1", "1", "0", "0", "0")
          .endsWith("3");
      assertThat(
              book.findSheet("Timeline").orElseThrow().read().stream()
                  .skip(1)
                  .mapToInt(row -> row.getCell(4).asNumber().intValue())
                  .sum())
          .isEqualTo(3);
    }
  }

  private static Visitor.Answer annAt(Instant time) {
    return viewer.get(Links.with(Links.user("drop", "ann"), "at", Formats.time(time, UTC)));
  }

  @Test
  void aUsersPageTellsWhatWasOnSaleAtASecondAndWhatTheyHad() {
    Visitor.Answer then = annAt(held.createdAt());
    assertThat(then.text("#seconds .chosen td:nth-child(3)")).isEqualTo("5");
    assertThat(then.text("#seconds")).contains("Sold out");
    assertThat(then.text("#then-sold-out")).startsWith(NAME);
    assertThat(then.text("#then-had dd")).isEqualTo("1 × " + NAME + " Held");
    assertThat(annAt(paid.confirmedAt()).text("#then-had .state")).isEqualTo("Confirmed");
    assertThat(annAt(held.createdAt().minusSeconds(1)).text("#then-had dd")).isEqualTo("Nothing");
    assertThat(annAt(Instant.parse("2001-01-01T00:00:00Z")).text("#moment .empty")).isNotEmpty();
    assertThat(viewer.get(SALE + "/report?at=noon").errorAt("at")).isNotNull();
  }

  @Test
  void bothSearchesFindAnOrder() {
    for (String order : List.of("k-7", "SO-7", held.id())) {
      assertThat(viewer.get(SALE + "/claims?order=" + order).text(".claims a.exact"))
          .isEqualTo("ann");
      Visitor.Answer found = viewer.get("/console/users?user=" + order);
      assertThat(found.text(".claims a.exact")).isEqualTo("ann");
      assertThat(found.html().select(".open-user").attr("href")).endsWith("user=ann");
    }
    assertThat(viewer.get("/console/users?user=SO-8").text(".empty")).contains("is no order");
  }
}
