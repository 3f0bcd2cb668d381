package dev.doorbuster.server.sheet;

import static dev.doorbuster.server.sheet.Shop.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ItemImportTest {
  static final List<ItemSpec> ITEMS =
      List.of(
          ItemSpec.of("kettle", 2500).withName("电热水壶").withUserLimit(3),
          ItemSpec.of("00982", 48).withName("Théière émaillée"),
          ItemSpec.of("lamp", 7).withName("Lamp, brass").withUserLimit(1));

  static void assertRefused(byte[] file, String start) {
    assertThat(Shop.refusal(Shop.DRAW, file, "")).startsWith(start);
  }

  /** Returns a file, in which "/" stands for a line end. */
  private static byte[] csv(String text) {
    return text.replace('/', '\n').getBytes(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"plain.csv", "semicolons-bom.csv", "tabs-utf16.txt", "chinese-gb18030.csv"})
  void filesAsSpreadsheetsSaveThemGiveTheSameItems(String name) throws IOException {
    assertThat(Shop.items(sample(name))).isEqualTo(ITEMS);
  }

  @Test
  void everyEncodingSeparatorAndLineEndGivesTheSameItems() {
    String sheet =
        "Summer sale//ID|Name|Stock|User limit/kettle|电热水壶|\"2 500\"|３/00982|Théière émaillée|48|/|||/"
            + "lamp|\"Lamp, brass\"|7|1";
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "GB18030")) {
      for (String separator : List.of(",", ";", "\t")) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
          for (String start : List.of("", "\uFEFF", "sep=|/", "\uFEFFsep=|/")) {
            String text = (start + sheet).replace("|", separator).replace("/", lineEnd);
            byte[] file = text.getBytes(Charset.forName(charset));
            boolean unicode =
                charset.equals("UTF-8") || (charset.startsWith("UTF") && start.contains("\uFEFF"));
            assertThat(Shop.refusal(Shop.SALE, file, ""))
                .as(text)
                .matches(unicode ? "" : "(?s).*answer with encoding.*");
            assertThat(Shop.items(Shop.SALE, file, unicode ? "" : "encoding=" + charset))
                .as("%s in %s", text, charset)
                .isEqualTo(ITEMS);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, Größe",
    "windows-1252, Promoção",
    "windows-1252, éléphant",
    "windows-1252, “Deal” – 5 €",
    "windows-1252, süß",
    "windows-1252, Väinämöinen",
    "windows-1252, Kopfhörer",
    "windows-1252, crème",
    "GB18030, 杯",
    "GB18030, T恤",
    "GB18030, U盘",
    "GB18030, iPhone手机",
    "GB18030, 優惠券",
    "GB18030, Größe",
    "GB18030, Gift 🎁",
    "GB18030, 華為手機",
    "Big5, 不鏽鋼保溫杯",
    "Shift_JIS, 電気ケトル",
    "EUC-KR, 전기 주전자",
    "windows-1251, Чайник электрический"
  })
  void aGuessAloneNeverStoresText(String charset, String name) {
    byte[] file = ("id,name,stock\na," + name + ",1\n").getBytes(Charset.forName(charset));
    ItemImport guessed = Shop.read(Shop.SALE, file, "");
    assertThat(Shop.refusal(Shop.SALE, file, ""))
        .startsWith("row 2: encoding is a guess: in " + guessed.encoding() + ", a cell reads")
        .contains(
            Cell.of(
                    new String(
                        name.getBytes(Charset.forName(charset)),
                        Charset.forName(guessed.encoding())))
                .shown());
    assertThat(Shop.items(Shop.SALE, file, "encoding=" + charset).get(0).name()).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, 'id;stock;Größe/a;1;groß', ''",
    "windows-1252, 'id;stock;Höchstmenge;name/a;1;2;Kopfhörer', ''",
    "GB18030, '商品编号,商品名称,库存/a,不锈钢保温杯,1', ''",
    "GB18030, '编号,库存/A1000,10/A1001,11', encoding",
    "Big5, 'SKU,qty,限購/A1000,10,2', encoding"
  })
  void anEncodingIsSureOnlyIfAKnownTitleProvesItOrNothingRestsOnIt(
      String charset, String text, String asked) {
    byte[] file = text.replace('/', '\n').getBytes(Charset.forName(charset));
    assertThat(Shop.asked(Shop.read(Shop.SALE, file, "")).stream().findFirst().orElse(""))
        .isEqualTo(asked);
    assertThat(Shop.refusal(Shop.SALE, file, "encoding=" + charset)).isEmpty();
  }

  @Test
  void utf8IsKnownThoughItShowsOnlyInTheLastRow() {
    String ascii =
        IntStream.range(0, 9_000)
            .mapToObj(i -> "/item-" + i + ",1,plain")
            .collect(Collectors.joining());
    List<ItemSpec> items = Shop.items(csv("id,stock,name" + ascii + "/z,1,Café"));
    assertThat(items.get(9_000).name()).isEqualTo("Café");
  }

  @Test
  void aBadByteInUtf8IsNeverStored() {
    byte[] file = csv("id,stock,name/a,1,保温杯和马克杯/b,1,x?");
    file[file.length - 1] = (byte) 0xe9;
    assertThat(Shop.refusal(Shop.SALE, file, ""))
        .startsWith("row 3: name \"x\uFFFD\" has damaged characters");
  }

  @Test
  void prizesHaveExactProbabilities() throws IOException {
    assertThat(Shop.items(sample("odds.csv")))
        .extracting(ItemSpec::probability)
        .containsExactly(new BigDecimal("0.0002"), new BigDecimal("0.25"), null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          probability     | 0.5%   | 0.005
          probability     | ０．５％ | 0.005
          probability     | 0,125  | 0.125
          probability     | 1,250% | 0.0125
          probability     | 5E-07  | 0.0000005
          概率            | 5‰     | 0.005
          Probability (%) | 0.5    | 0.005
          概率（%）        | 0.5%   | 0.005
          """)
  void probabilities(String title, String cell, BigDecimal expected) {
    assertThat(Shop.items(csv("id;stock;" + title + "/a;1;" + cell)).get(0).probability())
        .isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,stock/a,"1,000"                | a     | 1000
          id;stock;limit/a;1,000;2.0        | a     | 1000
          id,stock/a b,1                    | a b   | 1
          id,stock/茅台（53°）,1              | 茅台（53°） | 1
          id;stock/a;5/Summe;5              | a     | 5
          id,name,stock/a,,5/合計,1 品目,5    | a     | 5
          nr,id,stock/x,a,5/Итого,,5        | a     | 5
          id;stock/a;1 200                  | a     | 1200
          id;stock/a;1’200                  | a     | 1200
          id;stock/a;1.200.000              | a     | 1200000
          id;stock/a;1.200,00               | a     | 1200
          id;stock/a;1,200.0                | a     | 1200
          id;stock;limit/a;1.200;2,0        | a     | 1200
          id;stock/ａ１;１，２００              | a1    | 1200
          id,stock/="00417",5               | 00417 | 5
          id,stock/1E5,5                    | 1E5   | 5
          item,qty,/a,5,,                   | a     | 5
          id,stock,限购/a,5,不限              | a     | 5
          id,stock/# note/--,--/a,5/Total,5 | a     | 5
          id,stock,limit/a,5,2/Total,,2     | a     | 5
          id,stock/a,1.200E+03              | a     | 1200
          id;stock/a;3,50E+01               | a     | 35
          ```csv/id,stock/a,5/```           | a     | 5
          id,stock/a,5/id,stock             | a     | 5
          """)
  void oneItem(String file, String id, long stock) {
    assertThat(Shop.items(csv(file)))
        .singleElement()
        .extracting(ItemSpec::id, ItemSpec::stock)
        .containsExactly(id, stock);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rounded-id.csv | row 4: id "6.94E+12" has been rounded
          id-twice.csv   | rows 3 and 5: id "lamp"
          no-stock.csv   | row 2: stock is blank
          """)
  void damagedSamplesAreRefused(String name, String message) throws IOException {
    assertRefused(sample(name), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,stock//a,1.5                  | row 3: stock "1.5" is not a whole number
          id,stock/a,1.000                 | row 2: stock "1.000" could be thousands
          id;stock/a;1,000/b;2,00          | row 2: stock "1,000" could be thousands
          id,stock/a,-1                    | row 2: stock "-1" is negative
          id,stock/a,1.23E+11              | row 2: stock "1.23E+11" may have been rounded
          id,stock/a,1.2E+03               | row 2: stock "1.2E+03" may have been rounded
          id,stock/a,1.25E+01              | row 2: stock "1.25E+01" is not a whole number
          id,stock/a,1E+99999999999        | row 2: stock "1E+99999999999" may have been rounded
          id,stock/a,1/total,/b,1          | row 3: stock is blank
          id,stock/a,99999999999999999999  | row 2: stock "99999999999999999999" is too large
          id,stock,limit/a,1,200,          | row 2: this row has 4 cells
          id,stock,name/a,1,Phone, black   | row 2: this row has 4 cells
          id,stock,limit/a,1,0             | row 2: user limit is 0
          id,stock,odds/a,1,5              | row 2: probability "5" is more than 1
          id,stock,odds/a,1,0.0000000001   | row 2: probability 0.0000000001 has 10 decimal places
          id,stock/,1/b,2                      | row 2: id is blank
          id,stock/..,1                    | row 2: id
          id;stock/a;2,000                 | row 2: stock "2,000" could be thousands
          id,stock/a,1/Total,2             | row 3: stock 2 is given as a total
          id,stock/a,1/"b,2/c,3            | row 3: a quotation mark is out of place or never closed
          id,stock,qty/a,1,2               | row 1: stock may be in any of the columns "stock", "qty"
          id,stock,name/a,1,"10" wide"     | row 2: a quotation mark is out of place
          Title/id;name/a;b                | row 2: stock has no column with a known title
          id,stock                         | file has no rows
          1,1/2,2                          | file has no header
          """)
  void whatIsAmbiguousOrDamagedIsRefused(String file, String message) {
    assertRefused(csv(file), message);
  }

  @Test
  void otherColumnsAreReported() {
    assertThat(Shop.read(Shop.SALE, csv("id,Price,stock,备注/a,9.90,1,x"), "").ignoredColumns())
        .containsExactly("Price", "备注");
  }

  @Test
  void sizesAreBounded() {
    String full =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "/i" + i + ",1")
            .collect(Collectors.joining("", "id,stock", ""));
    assertThat(Shop.items(csv(full))).hasSize(10_000);
    String row = "a,1," + "x".repeat(SheetRow.CHARS_MAX - 4);
    assertThat(Shop.items(csv("id,stock,note/" + row))).hasSize(1);
    assertRefused(
        csv("id,stock,note/" + row + "x"), "row 2: file has a row of over 100000 characters");
    assertRefused(
        csv("{\"id\":\"a\",\"stock\":1}/{\"id\":\"" + row.repeat(9)),
        "row 2: file has a row of over");
    String images = "id,stock,image/a,1," + "/,,x".repeat(49_999);
    assertThat(Shop.items(csv(images))).hasSize(1);
    assertRefused(csv(images + "/,,x"), "file has over 50000 rows");
    assertRefused(csv(full + "/more,1"), "row 10002: a campaign holds at most 10000 items");
    assertRefused(csv("id,stock/a,1" + ",".repeat(5_000_000)), "row 2: ");
    assertRefused(new byte[ItemImport.BYTES_MAX + 1], "file is larger than 10 MiB");
    assertRefused(new byte[0], "file is empty");
  }

  @Test
  void aCorruptedFileIsReadOrRefusedAndNeverCrashes() throws IOException {
    Random random = new Random(1);
    int refused = 0;
    for (byte[] original :
        List.of(sample("chinese-gb18030.csv"), sample("odds.csv"), XlsxImportTest.items())) {
      for (int i = 0; i < 200; i++) {
        byte[] file = original.clone();
        file[random.nextInt(file.length)] = (byte) random.nextInt();
        try {
          assertThat(Shop.items(file)).isNotEmpty();
        } catch (DoorbusterException e) {
          assertThat(e.getMessage()).matches("(?s)(rows? \\d+|file ).*");
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }
}
