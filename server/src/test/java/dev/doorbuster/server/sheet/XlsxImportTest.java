package dev.doorbuster.server.sheet;

import static dev.doorbuster.server.sheet.ItemImportTest.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ItemSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxImportTest {
  private static byte[] workbook(Consumer<Workbook> fill) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(file, "Test", null)) {
      fill.accept(book);
    }
    return file.toByteArray();
  }

  private static Worksheet row(Worksheet sheet, int row, Object... values) {
    for (int column = 0; column < values.length; column++) {
      if (values[column] instanceof Number number) {
        sheet.value(row, column, number);
      } else {
        sheet.value(row, column, (String) values[column]);
      }
    }
    return sheet;
  }

  private static Worksheet oneItem(Workbook book, String name) {
    return row(row(book.newWorksheet(name), 0, "id", "stock", "Odds (%)", "limit"), 1, "a", 1);
  }

  private static byte[] oneItem(Consumer<Worksheet> change) throws IOException {
    return workbook(book -> change.accept(oneItem(book, "Items")));
  }

  static byte[] items() throws IOException {
    return workbook(
        book -> {
          row(book.newWorksheet("Notes"), 0, "Read me");
          oneItem(book, "Last year").setVisibilityState(VisibilityState.HIDDEN);
          Worksheet sheet = row(book.newWorksheet("Items"), 0, "Summer sale");
          row(sheet, 2, null, "名称", "SKU", "Qty", "限购");
          row(sheet, 3, null, "电热水壶", "kettle", 2500, "３");
          row(sheet, 5, null, "Théière_x000D_\némaillée", 982, "48");
          row(sheet, 6, null, "Lamp, brass", "lamp", new BigDecimal("7.0000000000000009"), 1);
          sheet.style(3, 3).format("#,##0_);[Red](#,##0)").set();
          sheet.style(5, 2).format("00000").set();
        });
  }

  @Test
  void aWorkbookGivesTheSameItemsAsACleanFile() throws IOException {
    assertThat(Shop.items(items())).isEqualTo(ItemImportTest.ITEMS);
  }

  @Test
  void aCellShownAsAPercentageIsNotDividedAgain() throws IOException {
    byte[] file =
        oneItem(
            sheet -> {
              sheet.value(1, 2, new BigDecimal("5.0000000000000001E-4"));
              sheet.style(1, 2).format("0.00%").set();
            });
    assertThat(Shop.items(file).get(0).probability()).isEqualByComparingTo("0.0005");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | 0.0"‰"    | 0.0005
          2 | 0.0\\‱     | 0.00005
          2 | 0.0"%"    | 0.005
          1 | 0.0"万"    | 5000
          1 | 0!.0,"万"  | stockUnit
          1 | 0.0 "doz" | stockUnit
          2 | 0.0 "bp"  | probabilityUnit
          """)
  void aUnitInACellsFormatIsAppliedOrAskedAbout(int column, String format, String meaning)
      throws IOException {
    byte[] file =
        oneItem(
            sheet -> {
              sheet.value(1, column, 0.5);
              sheet.style(1, column).format(format).set();
            });
    if (meaning.endsWith("Unit")) {
      assertThat(Shop.asked(Shop.read(Shop.DRAW, file, ""))).containsExactly(meaning);
    } else {
      ItemSpec item = Shop.items(file).get(0);
      assertThat(column == 1 ? BigDecimal.valueOf(item.stock()) : item.probability())
          .isEqualByComparingTo(meaning);
    }
  }

  @ParameterizedTest
  @CsvSource({"100001, row 2: file has a row of over", "3000000, file has a row of over"})
  void aHugeCellIsRefused(int chars, String message) throws IOException {
    assertRefused(oneItem(sheet -> sheet.value(1, 5, "x".repeat(chars))), message);
    assertRefused(oneItem(sheet -> sheet.inlineString(1, 5, "x".repeat(chars))), message);
  }

  @ParameterizedTest
  @CsvSource({
    "<c><v>, 1, </v></c>, 401, file is damaged",
    "<c t=\"str\"><v><![CDATA[, </row>, ]]></v></c>, 500000, file has a row of over",
    "<c t=\"inlineStr\"><is>, <t>x</t><row/>, </is></c>, 500000, file has a row of over",
    "<c r=\", A, 3\"/>, 4, file is damaged",
    "<c>, <a>, </c>, 200, file is damaged"
  })
  void markupCannotHideAHugeCell(String start, String piece, String end, int times, String message)
      throws IOException {
    String row = "<row>" + start + piece.repeat(times) + end + "</row>";
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipFile plain = ZipFile.builder().setByteArray(items()).get();
        ZipOutputStream zip = new ZipOutputStream(file)) {
      for (var entry : Collections.list(plain.getEntries())) {
        String xml = new String(plain.getInputStream(entry).readAllBytes(), UTF_8);
        zip.putNextEntry(new ZipEntry(entry.getName()));
        zip.write(xml.replace("</sheetData>", row + "</sheetData>").getBytes(UTF_8));
      }
    }
    assertRefused(file.toByteArray(), message);
  }

  @Test
  void aDateCellIsATime() throws IOException {
    byte[] file =
        oneItem(
            sheet -> {
              sheet.value(0, 4, "startsAt");
              sheet.value(1, 4, LocalDateTime.of(2027, 6, 18, 20, 0));
              sheet.style(1, 4).format("d/m/yy h:mm").set();
            });
    assertThat(Shop.items(file).get(0).startsAt()).isEqualTo("2027-06-18T20:00:00Z");
  }

  @Test
  void damagedCellsAreRefused() throws IOException {
    assertRefused(
        oneItem(sheet -> sheet.value(1, 0, 9.01e18)),
        "row 2: id \"9010000000000000000\" has been rounded");
    assertRefused(
        oneItem(
            sheet -> {
              sheet.value(1, 0, LocalDate.of(2027, 3, 1));
              sheet.style(1, 0).format("d-mmm").set();
            }),
        "row 2: id has been turned into a date");
    assertRefused(oneItem(sheet -> sheet.formula(1, 3, "1+1")), "row 2: user limit \"=1+1\"");
    assertRefused(oneItem(sheet -> sheet.value(1, 1, 1.234)), "row 2: stock \"1.234\" is not a");
    assertRefused(oneItem(sheet -> sheet.hideRow(1)), "row 2: this row is hidden");
  }

  /** Read as they stand, these would mean no limit, or no stock. */
  @ParameterizedTest
  @ValueSource(strings = {"<v/>", "<v></v>", "<v>0</v>"})
  void aStandInForAFormulasResultIsRefused(String result) throws IOException {
    assertRefused(limitByFormula(result, false), "row 2: user limit \"=1+1\" is a formula with no");
  }

  @Test
  void aFormulaCountsAsItsSavedResult() throws IOException {
    assertThat(Shop.items(limitByFormula("<v>2</v>", false)).get(0).userLimit()).isEqualTo(2);
    assertThat(Shop.items(limitByFormula("<v></v>", true)).get(0).userLimit()).isNull();
  }

  private static byte[] limitByFormula(String result, boolean calculated) throws IOException {
    byte[] plain = oneItem(sheet -> sheet.formula(1, 3, "1+1"));
    String calculation = "<calcPr fullCalcOnLoad=\"" + (calculated ? 0 : 1) + "\"/>";
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipFile in =
            ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(plain)).get();
        ZipOutputStream out = new ZipOutputStream(file)) {
      for (var entry : Collections.list(in.getEntries())) {
        String xml = new String(in.getInputStream(entry).readAllBytes(), UTF_8);
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(
            xml.replace("</f>", "</f>" + result)
                .replace("</workbook>", calculation + "</workbook>")
                .getBytes(UTF_8));
      }
    }
    return file.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SUM(B2:B2)", "SUBTOTAL(109,$B$2:B2)", "SUBTOTAL(109,Items[stock])"})
  void aRowThatSumsItsColumnIsNoItemWhateverItIsCalled(String formula) throws IOException {
    byte[] file = oneItem(sheet -> row(sheet, 2, "Alles").formula(2, 1, formula));
    assertThat(Shop.items(file)).extracting(ItemSpec::id).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SUM(E3:F3)", "SUM(Shops!B2:B9)", "SUM(Items[@[North]:[South]])", "SUM(1,2)"})
  void aSumOfOtherCellsIsAnItemsStock(String formula) throws IOException {
    assertRefused(
        oneItem(sheet -> row(sheet, 2, "b").formula(2, 1, formula)), "row 3: stock \"=SUM(");
  }

  @Test
  void twoSheetsOfItemsAreAmbiguous() throws IOException {
    assertRefused(
        oneItem(sheet -> oneItem(sheet.getWorkbook(), "Copy")),
        "file has rows on the sheets \"Items\", \"Copy\"");
  }

  @Test
  void aWorkbookThatUnpacksTooFarIsRefused() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (int part = 0; part <= 32; part++) {
        zip.putNextEntry(new ZipEntry("xl/worksheets/sheet" + part + ".xml"));
        zip.write(("<a>" + " ".repeat(1 << 20) + "</a>").getBytes(UTF_8));
      }
    }
    assertRefused(file.toByteArray(), "file unpacks to more than 32 MiB");
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    assertRefused(Arrays.copyOf(items(), 500), "file is damaged");
    assertRefused(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), "file is an old .xls workbook");
  }
}
