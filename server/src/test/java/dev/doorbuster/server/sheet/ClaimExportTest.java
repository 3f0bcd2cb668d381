package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClaimExportTest {
  private static final List<String> TITLES =
      List.of(
          ("id campaign user key reference item quantity state createdAt expiresAt confirmedAt"
                  + " cancelledAt basket refunded itemName entry")
              .split(" ", -1));
  private static final int USER = 2;
  private static final List<String> AWKWARD_USERS =
      List.of("=2+3", "+1", "-1", "@SUM(A1)", "＝2+3", "a;=2+3", "\"=2+3", "a,\"b\"", "<b>&", "张伟");

  private static TestDatabase database;
  private static Doorbuster doorbuster;
  private static int sales;
  private Sale sale;

  @BeforeAll
  static void start() {
    database = Database.SQLITE.fresh();
    doorbuster = Doorbuster.builder().ledger(database.dataSource()).build();
  }

  @AfterAll
  static void stop() {
    doorbuster.close();
    database.close();
  }

  @BeforeEach
  void openSale() {
    sale = doorbuster.sale("sale-" + ++sales);
    doorbuster.create(
        sale.id(),
        Settings.sale().timeZone(ZoneId.of("Asia/Shanghai")).hold(Duration.ofHours(1)).build(),
        List.of(ItemSpec.of("00982", 1_000_000).withName("Teapot")));
  }

  @ParameterizedTest
  @EnumSource
  void theColumnsAreTheClaimsFields(ClaimExport format) throws IOException {
    ClaimRequest request = ClaimRequest.of("张伟", "00982", "k1").withQuantity(3);
    Claim held = ((Granted) sale.claim(request.withReference("order, 17"))).claim();
    Claim sold = ((Granted) sale.confirm(held.id())).claim();

    assertThat(rows(format, export(format)))
        .containsExactly(
            List.of(
                sold.id(),
                sale.id(),
                "张伟",
                "k1",
                "order, 17",
                "00982",
                "3",
                "confirmed",
                sold.createdAt().toString(),
                sold.expiresAt().toString(),
                sold.confirmedAt().toString(),
                "",
                "",
                "0",
                "Teapot",
                ""));
  }

  @Test
  void aFilterNarrowsTheClaimsAndALineShowsItsBasketAndRefunds() throws IOException {
    claim("ana");
    BasketRequest cart = BasketRequest.of("ben", List.of(new BasketRequest.Line("00982", 3)), "k");
    Basket basket = ((BasketAccepted) sale.claimBasket(cart)).basket();
    sale.confirmBasket(ConfirmRequest.of(basket.id()));
    sale.refund(basket.claims().get(0).id(), new Refund(1, true), "r", Note.none());

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ExportRequest.of(Map.of("state", "confirmed")::get).write(doorbuster, sale.id(), out);
    assertThat(rows(ClaimExport.CSV, out.toByteArray()))
        .singleElement()
        .satisfies(row -> assertThat(row).contains("ben").endsWith(basket.id(), "1", "Teapot", ""));
  }

  @Test
  void entriesGoOutWithTheClaimsThatServedThem() throws IOException {
    Settings settings = Settings.sale().hold(Duration.ofHours(1)).waitlist(true).build();
    doorbuster.create("line", settings, List.of(ItemSpec.of("a", 1).withName("Lamp")));
    Sale line = doorbuster.sale("line");
    line.enter(ClaimRequest.of("first", "a", "k"));
    line.enter(ClaimRequest.of("=second", "a", "k"));

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(ExportRequest.of(Map.of("of", "entries")::get).write(doorbuster, line.id(), out))
        .isEqualTo(2);
    List<String> rows = out.toString(UTF_8).lines().toList();
    assertThat(rows.get(0)).endsWith("weight,state,createdAt,claim,claimState,ticket,itemName");
    assertThat(rows.get(1))
        .contains(",first,", ",served,")
        .endsWith(line.claims(Query.all()).items().get(0).id() + ",held,,Lamp");
    assertThat(rows.get(2)).contains("'=second", ",waiting,").endsWith(",,,,Lamp");
    ByteArrayOutputStream claims = new ByteArrayOutputStream();
    all(ClaimExport.CSV).write(doorbuster, line.id(), claims);
    assertThat(claims.toString(UTF_8).strip())
        .endsWith(",Lamp," + line.entries(Query.all()).items().get(0).id());
    ExportRequest waiting =
        ExportRequest.of(Map.of("of", "entries", "state", "waiting", "format", "xlsx")::get);
    assertThat(waiting.write(doorbuster, "line", new ByteArrayOutputStream())).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void aSaleWithNoClaimsGivesAFileWithNoRows(ClaimExport format) throws IOException {
    assertThat(rows(format, export(format))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void nothingIsWrittenForAnUnknownCampaign(ClaimExport format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatThrownBy(() -> all(format).write(doorbuster, "unknown", out))
        .hasMessageContaining("unknown");
    assertThat(out.size()).isZero();
  }

  @Test
  void inCsvNoCellStartsAFormulaWhicheverSeparatorTheSpreadsheetUses() throws IOException {
    AWKWARD_USERS.forEach(this::claim);
    assertThat(users(ClaimExport.CSV))
        .containsExactly(
            "'=2+3",
            "'+1",
            "'-1",
            "'@SUM(A1)",
            "'＝2+3",
            "a;'=2+3",
            "'\"=2+3",
            "a,\"b\"",
            "<b>&",
            "张伟");
  }

  @Test
  void jsonLinesKeepEveryUserAsItIs() throws IOException {
    AWKWARD_USERS.forEach(this::claim);
    assertThat(users(ClaimExport.JSONL)).isEqualTo(AWKWARD_USERS);
  }

  @Test
  void inAWorkbookEveryUserIsTextAsItIs() throws IOException {
    List<String> users = new ArrayList<>(AWKWARD_USERS);
    users.addAll(List.of("007", "9010000000000000123", "1E5", "2027-06-18"));
    users.forEach(this::claim);

    try (ReadableWorkbook book = workbook(export(ClaimExport.XLSX))) {
      var rows = book.getFirstSheet().read().stream().skip(1).toList();
      List<Cell> cells = rows.stream().map(row -> row.getCell(USER)).toList();
      assertThat(cells).extracting(Cell::getText).isEqualTo(users);
      assertThat(cells).extracting(Cell::getType).containsOnly(CellType.STRING);
      assertThat(rows.get(0).getCell(TITLES.indexOf("quantity")).getType())
          .isEqualTo(CellType.NUMBER);
    }
  }

  @Test
  void aWorkbookEndsWithDateCellsInTheCampaignsZone() throws IOException {
    Claim held = claim("ana");
    try (ReadableWorkbook book =
        new ReadableWorkbook(
            new ByteArrayInputStream(export(ClaimExport.XLSX)), new ReadingOptions(true, false))) {
      var rows = book.getFirstSheet().read();
      assertThat(rows.get(0).getCellText(TITLES.size())).isEqualTo("createdAt in Asia/Shanghai");
      Cell created = rows.get(1).getCell(TITLES.size());
      assertThat(created.getDataFormatString()).isEqualTo("yyyy-mm-dd hh:mm:ss");
      assertThat(created.asDate())
          .isCloseTo(
              LocalDateTime.ofInstant(held.createdAt(), ZoneOffset.ofHours(8)),
              within(1, ChronoUnit.MILLIS));
      assertThat(rows.get(1).getCellAsDate(TITLES.size() + 2)).isEmpty();
    }
  }

  @Test
  void whatAWorkbookWouldTakeForAnEscapeIsEscaped() throws IOException {
    claim("_x0041_");
    assertThat(users(ClaimExport.XLSX)).containsExactly("_x005F_x0041_");
  }

  @Test
  void aFullSheetIsFollowedByAnother() throws IOException {
    List.of("a", "b", "c", "d", "e").forEach(this::claim);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowWriter<Claim> writer =
        new XlsxRows<>(out, "Claims", ExportField.claims(sale.get()), ZoneOffset.UTC, 3);
    writer.write(sale.claims(Query.all()).items());
    writer.finish();

    assertThat(rows(ClaimExport.XLSX, out.toByteArray()))
        .extracting(row -> row.get(USER))
        .containsExactly("a", "b", "c", "d", "e");
    try (ReadableWorkbook book = workbook(out.toByteArray())) {
      assertThat(book.getSheets().map(Sheet::getName))
          .containsExactly("Claims", "Claims 2", "Claims 3");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void eachClaimAppearsOnceWhileTheSaleGoesOn(ClaimExport format) throws IOException {
    List<String> before = new ArrayList<>();
    IntStream.range(0, 2_500)
        .mapToObj(i -> sale.claimAsync(ClaimRequest.of("u" + i, "00982", "k")))
        .toList()
        .forEach(stage -> before.add(((Granted) stage.toCompletableFuture().join()).claim().id()));

    // Whenever bytes go out, claims on both sides of the export's place change, and one is added.
    List<String> during = new ArrayList<>();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (during.size() < 100) {
              sale.cancel(before.get(during.size()));
              sale.confirm(before.get(before.size() - 1 - during.size()));
              during.add(claim("late" + during.size()).id());
            }
          }
        };
    long count = all(format).write(doorbuster, sale.id(), out);

    List<String> ids = rows(format, out.toByteArray()).stream().map(row -> row.get(0)).toList();
    assertThat(ids).doesNotHaveDuplicates().hasSize((int) count).contains(during.get(0));
    assertThat(ids.subList(0, before.size())).isEqualTo(before);
  }

  @Test
  void formatsAreKnownByName() {
    assertThat(ClaimExport.named(null)).isEqualTo(ClaimExport.CSV);
    assertThat(all(ClaimExport.named("xlsx")).fileName("618")).isEqualTo("618-claims.xlsx");
    assertThatThrownBy(() -> ClaimExport.named("pdf"))
        .hasMessage("format \"pdf\" is not one of csv, xlsx, jsonl");
  }

  private Claim claim(String user) {
    return ((Granted) sale.claim(ClaimRequest.of(user, "00982", "k"))).claim();
  }

  static ExportRequest all(ClaimExport format) {
    return new ExportRequest(format, ExportRequest.Listing.CLAIMS, Query.all(), false);
  }

  private byte[] export(ClaimExport format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    all(format).write(doorbuster, sale.id(), out);
    return out.toByteArray();
  }

  private List<String> users(ClaimExport format) throws IOException {
    return rows(format, export(format)).stream().map(row -> row.get(USER)).toList();
  }

  /** Checks the titles, and returns the rows below them. */
  private static List<List<String>> rows(ClaimExport format, byte[] file) throws IOException {
    return switch (format) {
      case CSV -> csvRows(new String(file, UTF_8));
      case JSONL -> jsonRows(new String(file, UTF_8));
      case XLSX -> workbookRows(file);
    };
  }

  private static List<List<String>> csvRows(String text) throws IOException {
    assertThat(text).startsWith("\uFEFF" + String.join(",", TITLES) + "\r\n");
    try (CSVParser parser = CSVParser.parse(text, CSVFormat.RFC4180)) {
      return parser.stream().skip(1).map(CSVRecord::toList).toList();
    }
  }

  private static List<List<String>> jsonRows(String text) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<List<String>> rows = new ArrayList<>();
    for (String line : text.lines().toList()) {
      JsonNode claim = json.readTree(line);
      assertThat(claim.fieldNames()).toIterable().containsExactlyElementsOf(TITLES);
      rows.add(TITLES.stream().map(claim::get).map(v -> v.isNull() ? "" : v.asText()).toList());
    }
    return rows;
  }

  private static List<List<String>> workbookRows(byte[] file) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (ReadableWorkbook book = workbook(file)) {
      for (Sheet sheet : book.getSheets().toList()) {
        List<List<String>> all = new ArrayList<>();
        for (var row : sheet.read()) {
          all.add(
              IntStream.range(0, TITLES.size())
                  .mapToObj(i -> row.getOptionalCell(i).map(Cell::getValue).orElse(null))
                  .map(value -> Objects.toString(value, ""))
                  .toList());
        }
        assertThat(all.get(0)).isEqualTo(TITLES);
        rows.addAll(all.subList(1, all.size()));
      }
    }
    return rows;
  }

  private static ReadableWorkbook workbook(byte[] file) throws IOException {
    return new ReadableWorkbook(new ByteArrayInputStream(file));
  }
}
