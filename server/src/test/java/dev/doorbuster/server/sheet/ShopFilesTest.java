package dev.doorbuster.server.sheet;

import static dev.doorbuster.server.sheet.ItemImportTest.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as shops have them, read for a campaign and with the operator's choices. */
class ShopFilesTest {
  private static TestDatabase database;
  private static Doorbuster doorbuster;
  private static Campaign sale;
  private static Campaign draw;
  private static Campaign event;

  @BeforeAll
  static void start() {
    database = Database.SQLITE.fresh();
    doorbuster = Doorbuster.builder().ledger(database.dataSource()).build();
    sale = doorbuster.create("sale", Settings.sale().build(), List.of()).value();
    Settings tagged =
        Settings.sale()
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .limits(List.of(Limit.of("one", 1).withTag("phone")))
            .build();
    event = doorbuster.create("event", tagged, List.of()).value();
    draw = doorbuster.create("draw", Settings.draw().build(), List.of()).value();
  }

  @AfterAll
  static void stop() {
    doorbuster.close();
    database.close();
  }

  /** Reads a file in which "¶" stands for a line end, with options as names and values. */
  private static ItemImport read(Campaign campaign, String file, String... options) {
    return read(campaign, file.replace('¶', '\n').getBytes(UTF_8), options);
  }

  private static ItemImport read(Campaign campaign, byte[] file, String... options) {
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      given.put(options[i], options[i + 1]);
    }
    return ItemImport.inspect(
        file, ImportOptions.of(given::get, given.containsKey("skipBlankStock")), campaign);
  }

  private static List<ItemSpec> items(ItemImport file) {
    assertThat(messages(file.problems())).isEmpty();
    return file.items();
  }

  private static String messages(List<Finding> findings) {
    return findings.stream().map(Finding::message).collect(Collectors.joining("\n"));
  }

  @Test
  void wooCommerceNeedsOnlyAChoiceBetweenIdAndSku() throws IOException {
    byte[] file = sample("woocommerce.csv");
    ItemImport undecided = read(sale, file);
    assertThat(messages(undecided.problems())).contains("\"ID\" and \"SKU\"", "idColumn");
    assertThat(undecided.titles()).contains("SKU", "Download limit");
    assertThat(undecided.encoding()).isEqualTo("UTF-8");
    assertThat(messages(read(sale, file, "idColumn", "SKU").problems()))
        .contains("row 2: stock is blank", "skipBlankStock", "row 6: stock \"parent\"");

    ItemImport read = read(sale, file, "idColumn", "sku", "skipBlankStock", "true");
    assertThat(items(read))
        .containsExactly(
            ItemSpec.of("APRON/BLUE L", 14).withName("Apron – blue, L"),
            ItemSpec.of("RECIPES-PDF", 500).withName("Recipes"));
    assertThat(read.skipped()).isEqualTo(2);
    assertThat(read.columns())
        .containsExactly(
            entry(Column.ID, "SKU"), entry(Column.NAME, "Name"), entry(Column.STOCK, "Stock"));
    assertThat(read.ignoredColumns()).contains("ID", "Download limit");
  }

  @Test
  void shopifysRowsOfImagesAreNoItems() throws IOException {
    ItemImport read = read(sale, sample("shopify.csv"));
    assertThat(items(read))
        .containsExactly(ItemSpec.of("00731", 9).withName("Iron pan"), ItemSpec.of("PAN 28", 4));
    assertThat(read.skipped()).isEqualTo(1);
    assertThat(messages(read.warnings())).contains("row 2: the column \"Tags\" was not used");
  }

  @Test
  void magentosCartMaximumIsALimitOnlyIfChosen() throws IOException {
    byte[] file = sample("magento.csv");
    assertThat(items(read(sale, file)).get(0))
        .isEqualTo(ItemSpec.of("WH-01", 120).withName("Whisk"));
    assertThat(items(read(sale, file, "userLimitColumn", "max_cart_qty")))
        .extracting(ItemSpec::userLimit)
        .containsExactly(10_000L, 2L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,slug,sku,price,stockOnHand,trackInventory¶,pot,P1,19.99,30,true",
        "商品编号,秒杀价,秒杀库存¶P1,9.9,30",
        "Artikelnummer;Preis;Bestand¶P1;9,90;30"
      })
  void otherShopsTitlesNeedNoChoice(String file) {
    assertThat(items(read(sale, file))).containsExactly(ItemSpec.of("P1", 30));
  }

  @Test
  void unknownTitlesAreOfferedAndCanBeChosen() {
    String file = "Kevään lista¶Tuote;Nimi;Saldo (Oulu);Saldo (Turku)¶p1;Muki;4;7";
    assertThat(read(sale, file).titles())
        .containsExactly("Tuote", "Nimi", "Saldo (Oulu)", "Saldo (Turku)");
    assertThat(items(read(sale, file, "idColumn", "Tuote", "stockColumn", "saldo (turku)")))
        .containsExactly(ItemSpec.of("p1", 7));
    assertThat(messages(read(sale, file, "idColumn", "Tuote", "stockColumn", "Saldo").problems()))
        .contains("both mean stock");
    assertThat(messages(read(sale, file, "idColumn", "Tuote", "stockColumn", "Sadlo").problems()))
        .startsWith("row 2: stockColumn \"Sadlo\" is not in the header, which has \"Tuote\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Artikelnummer;Bestand;Höchstmenge;Wahrscheinlichkeit¶p;8;2;2,5 %",
        "奖品编号,奖品数量,每人限量,中奖比例¶p,8,2,2.5%"
      })
  void oddsAndLimitsAreFoundInOtherLanguages(String file) {
    assertThat(items(read(draw, file)))
        .containsExactly(
            ItemSpec.of("p", 8).withUserLimit(2).withProbability(new BigDecimal("0.025")));
  }

  @ParameterizedTest
  @CsvSource({
    "weight, probability",
    "Todennäköisyys, probability",
    "Chanse (odds), probability",
    "单人最多, userLimit"
  })
  void aWheelDoesNotOpenWithoutWhatMayBeItsOddsOrLimits(String title, String field) {
    String file = "id,stock," + title + "¶a,5,1";
    assertThat(messages(read(draw, file).problems())).contains(title, field + "Column");
    assertThat(items(read(draw, file, "probabilityColumn", "none", "userLimitColumn", "none")))
        .containsExactly(ItemSpec.of("a", 5));
    assertThat(items(read(draw, file, "probabilityColumn", "none", field + "Column", title)))
        .doesNotContain(ItemSpec.of("a", 5))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Stock             | Probability (percent)  | 25        | 0.005
          库存(万)           | 中奖概率(万分之)          | 250000    | 0.00005
          库存（单位：万件）    | 概率(‱)                | 250000    | 0.00005
          库存万件           | 概率千分比               | 250000    | 0.0005
          库存(W)           | 概率(1/10000)           | 250000    | 0.00005
          Stock (thousands) | Odds [basis points]    | 25000     | 0.00005
          Qty ('000)        | Chance %               | 25000     | 0.005
          Bestand (in Tsd.) | Wahrscheinlichkeit (‰) | 25000     | 0.0005
          Stock (x100 pcs)  | Probability (0-100)    | 2500      | 0.005
          Stock (pcs)       | Probability (0-1)      | 25        | 0.5
          stock_in_millions | odds_ppm               | 25000000  | 0.0000005
          """)
  void aUnitInATitleIsApplied(String stock, String odds, long units, BigDecimal probability) {
    ItemImport read =
        read(
            draw,
            "id," + stock + "," + odds + "¶a,25,0.5",
            "stockColumn",
            stock,
            "probabilityColumn",
            odds);
    assertThat(items(read)).containsExactly(ItemSpec.of("a", units).withProbability(probability));
    assertThat(read.warnings()).isEmpty();
  }

  @Test
  void aFractionOfALargeUnitIsWhole() {
    assertThat(items(read(sale, "编号,库存(万)¶a,1.25"))).containsExactly(ItemSpec.of("a", 12_500));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,Stock (dozens)¶a,1          | row 1: stock is in the unit "dozens"
          id,Stock (%)¶a,1               | row 1: stock is in the unit "%"
          id,stock,Odds (1 in N)¶a,1,1   | row 1: probability is in the unit "1 in N"
          id,stock,Odds (/360)¶a,1,1     | row 1: probability is in the unit "/360"
          id,stock,概率(万)¶a,1,1          | row 1: probability is in the unit "万"
          编号,库存(万)¶a,0.00001           | row 2: stock "0.00001" is not a whole number
          """)
  void aUnitThatCannotBeAppliedIsRefusedByName(String file, String message) {
    assertThat(messages(read(draw, file).problems())).startsWith(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,Stock (north)¶a,5     | 1 | row 1: the remark "north" in the title "Stock (north)"
          编号,库存(万达店)¶a,5       | 1 | row 1: the remark "万达店"
          id,stock¶a,5¶b,2¶Alles,7 | 3 | row 4: "Alles" is taken as an item
          id,库存,秒杀库存¶a,5,300    | 1 | row 1: stock was taken from "库存" and not from "秒杀库存"
          id,stock,Raja¶a,5,2      | 1 | row 1: no column gives a limit for each user: if "Raja"
          """)
  void whatMayHaveBeenMeantOtherwiseIsImportedWithAWarning(String file, int count, String warning) {
    ItemImport read = read(sale, file);
    assertThat(items(read)).hasSize(count).startsWith(ItemSpec.of("a", 5));
    assertThat(messages(read.warnings())).startsWith(warning);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-06-18T10:00:00",
        "2027/6/18 10:00",
        "18.06.2027 10:00",
        "2027年6月18日 10:00",
        "2027-06-18 10:00 AM",
        "2027-06-18 04:00:00 +0200",
        "2027-06-18T02:00:00Z"
      })
  void tagsAndTimesAreReadInTheCampaignsZone(String start) {
    assertThat(
            items(
                read(
                    event,
                    "id,stock,tags,starts at,endsAt¶a,5,\"phone, black\","
                        + start
                        + ",2027-06-18 10:00 pm¶b,2,,,")))
        .containsExactly(
            ItemSpec.of("a", 5)
                .withTags(List.of("black", "phone"))
                .withStartsAt(Instant.parse("2027-06-18T02:00:00Z"))
                .withEndsAt(Instant.parse("2027-06-18T14:00:00Z")),
            ItemSpec.of("b", 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,stock,startsAt¶a,1,6/7/2027 10:00 | row 2: startsAt "6/7/2027 10:00" is not a time
          id,stock,endsAt¶a,1,2027-06-18       | row 2: endsAt "2027-06-18" is a date with no time
          id,stock,tags¶a,1,手机                | row 2: tags
          id,stock,start,end¶a,1,2027-06-19,2027-06-18 10:00 | row 2: endsAt 2027-06-18T02:00:00Z is not after
          id,stock¶"a¶b",1                     | row 2: id "a b" is not one value on one line
          """)
  void anUnclearTimeOrABadTagIsRefused(String file, String message) {
    assertThat(messages(read(event, file).problems())).startsWith(message);
  }

  @Test
  void subtotalsAreLeftOut() {
    assertThat(items(read(sale, "编号,库存¶a,5¶小计,5¶b,2¶c,1¶小计,3¶总计,8"))).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,stock¶a,\"Pan 10\"\",5¶b,Pan 12\",600",
        "id,name,stock¶a,\"Pan,5¶b,Pot,7¶c,\"Lid\",600",
        "id;stock;name¶a;5;\"Pan 10\"\"¶b;600;Pan 12\"",
        "id,name,stock,limit¶a,\"Pan 10\"\",5¶b,Pan 12\",600",
        "id,note,stock¶a,\"10\"\",5¶b,\"12\"\",600",
        "id,name,stock¶\"a,Pan,5¶b\",Pot,600"
      })
  void aStrayQuoteNeverSwallowsARow(String file) {
    assertThat(messages(read(sale, file).problems())).startsWith("row 2: a stray quotation mark");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,stock¶a,\"Pan, 10\"\"¶iron, black\",5",
        "id,stock,note¶a,5,\"Sizes:¶small, medium, large¶1,200 sold\""
      })
  void aValueMayHaveSeveralLines(String file) {
    assertThat(items(read(sale, file))).extracting(ItemSpec::stock).containsExactly(5L);
  }

  @Test
  void aRefusalListsTheFirstTwentyBadRows() {
    ItemImport read = read(sale, "id,stock¶good,1" + "¶a,x".repeat(25));
    assertThat(read.problemCount()).isEqualTo(25);
    assertThatThrownBy(() -> read.addTo(doorbuster.sale("sale"), Note.none()))
        .hasMessageStartingWith("row 3: stock \"x\" is not a whole number\nrow 4: ")
        .hasMessageEndingWith("row 22: stock \"x\" is not a whole number\nand 5 more");
    assertThat(doorbuster.sale("sale").get().items()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, Café crème",
    "windows-1252, crème",
    "windows-1252, PROMOÇÃO",
    "windows-1252, Kid’s",
    "windows-1252, Nestlé®",
    "windows-1252, ½ price",
    "GB18030, Café crème"
  })
  void aGuessFromTooLittleTextIsPointedOutAndCanBeOverruled(String charset, String name) {
    byte[] file = ("id,name,stock\na," + name + ",1\n").getBytes(Charset.forName(charset));
    ItemImport guessed = read(sale, file);
    assertThat(messages(guessed.warnings()) + messages(guessed.problems()))
        .contains("name the encoding");
    ItemImport told = read(sale, file, "encoding", charset);
    assertThat(items(told).get(0).name()).isEqualTo(name);
    assertThat(told.warnings()).isEmpty();
  }

  @Test
  void theEncodingCanBeNamed() {
    byte[] alsoValidUtf8 = "id,name,stock\na,茅台,1\n".getBytes(Charset.forName("GB18030"));
    ItemImport read = read(sale, alsoValidUtf8, "encoding", "gb18030");
    assertThat(items(read).get(0).name()).isEqualTo("茅台");
    assertThat(read.encoding()).isEqualTo("GB18030");
    assertThat(messages(read(sale, alsoValidUtf8, "encoding", "ANSI?").problems()))
        .startsWith("encoding \"ANSI?\" is not a character set");
  }
}
