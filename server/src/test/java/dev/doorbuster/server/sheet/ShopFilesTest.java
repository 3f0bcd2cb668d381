package dev.doorbuster.server.sheet;

import static dev.doorbuster.server.sheet.Shop.DRAW;
import static dev.doorbuster.server.sheet.Shop.EVENT;
import static dev.doorbuster.server.sheet.Shop.SALE;
import static dev.doorbuster.server.sheet.Shop.file;
import static dev.doorbuster.server.sheet.Shop.items;
import static dev.doorbuster.server.sheet.Shop.read;
import static dev.doorbuster.server.sheet.Shop.refusal;
import static dev.doorbuster.server.sheet.Shop.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as shops have them, read for a campaign and with the operator's choices. */
class ShopFilesTest {
  @Test
  void wooCommerceIsAskedEverythingAtOnce() throws IOException {
    byte[] file = sample("woocommerce.csv");
    assertThat(refusal(SALE, file, ""))
        .contains("row 1: id may be in any of the columns \"ID\", \"SKU\"; answer with idColumn")
        .contains("row 2: stock is blank", "answer with skipBlankStock");

    ItemImport read = read(SALE, file, "idColumn=sku&skipBlankStock=true");
    assertThat(read.findings.lines(name -> name)).isEmpty();
    assertThat(read.items())
        .containsExactly(
            ItemSpec.of("APRON/BLUE L", 14).withName("Apron – blue, L"),
            ItemSpec.of("RECIPES-PDF", 500).withName("Recipes"));
    assertThat(read.count(FileReading.PassedOver.NO_STOCK)).isEqualTo(2);
    assertThat(read.columns())
        .containsExactly(
            entry(Column.ID, "SKU"), entry(Column.NAME, "Name"), entry(Column.STOCK, "Stock"));
    assertThat(read.ignoredColumns()).contains("ID", "Download limit");
    assertThat(refusal(SALE, file, "idColumn=sku&skipBlankStock=false"))
        .startsWith("row 2: stock is blank");
  }

  @Test
  void shopifysRowsOfImagesAreNoItems() throws IOException {
    assertThat(items(SALE, sample("shopify.csv"), ""))
        .containsExactly(ItemSpec.of("00731", 9).withName("Iron pan"), ItemSpec.of("PAN 28", 4));
  }

  @Test
  void aShopThatKeepsNoSkusIsAskedForItsIds() {
    byte[] file = Shop.file("Handle,Variant SKU,Variant Inventory Qty¶pan,,3¶pot,,4");
    assertThat(Shop.asked(Shop.read(SALE, file, ""))).containsExactly("idColumn");
    assertThat(Shop.refusal(SALE, file, "")).doesNotContain("row 2");
    assertThat(items(SALE, file, "idColumn=Handle"))
        .map(ItemSpec::id)
        .containsExactly("pan", "pot");
  }

  @Test
  void magentosCartMaximumIsALimitOnlyIfChosen() throws IOException {
    byte[] file = sample("magento.csv");
    assertThat(items(SALE, file, "").get(0)).isEqualTo(ItemSpec.of("WH-01", 120).withName("Whisk"));
    assertThat(items(SALE, file, "userLimitColumn=max_cart_qty"))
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
    assertThat(items(SALE, file(file), "")).containsExactly(ItemSpec.of("P1", 30));
  }

  @Test
  void unknownTitlesAreOfferedAndCanBeChosen() {
    byte[] file = file("Kevään lista¶Tuote;Nimi;Saldo Oulu¶p1;Muki;4¶code;Kuppi;7");
    assertThat(read(SALE, file, "").titles()).containsExactly("Tuote", "Nimi", "Saldo Oulu");
    assertThat(items(SALE, file, "idColumn=Tuote&stockColumn=saldo_oulu"))
        .startsWith(ItemSpec.of("p1", 4));
    assertThat(refusal(SALE, file, "idColumn=Tuote&stockColumn=Sadlo"))
        .startsWith(
            "row 2: stock cannot be in \"Sadlo\": the header has no such title; answer with stockColumn: \"Tuote\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Artikelnummer;Bestand;Höchstmenge;Wahrscheinlichkeit¶p;8;2;2,5 %",
        "奖品编号,奖品数量,每人限量,中奖比例¶p,8,2,2.5%"
      })
  void oddsAndLimitsAreFoundInOtherLanguages(String file) {
    assertThat(items(DRAW, file(file), ""))
        .containsExactly(
            ItemSpec.of("p", 8).withUserLimit(2).withProbability(new BigDecimal("0.025")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,stock,weight¶a,5,1                   | probabilityColumn | probabilityColumn=none | a 5
          id,stock,Osuus¶a,5,2.5%                 | probabilityColumn | probabilityColumn=Osuus | a 5 0.025
          id,stock,odds,Raja¶a,5,,2¶b,1,,不限       | userLimitColumn | userLimitColumn=Raja | a 5 2
          id,stock,odds,Raja¶a,5,,每人2件           | userLimitColumn | userLimitColumn=none | a 5
          id,stock,Raja¶a,5,1                     | probabilityColumn userLimitColumn | probabilityColumn=none&userLimitColumn=Raja | a 5 1
          id,stock,odds,Alku¶a,5,,2027-06-18 20:00 | startsAtColumn endsAtColumn | startsAtColumn=Alku | a 5 2027-06-18T20:00:00Z
          id,库存,秒杀库存¶a,5,300                    | stockColumn | stockColumn=秒杀库存&probabilityColumn=none&userLimitColumn=none | a 300
          id,Stock (north)¶a,5                    | stockUnit | stockUnit=1 | a 5
          id,Stock (dozens)¶a,5                   | stockUnit | stockUnit=12 | a 60
          id,Stock (%)¶a,5                        | stockUnit | stockUnit=1 | a 5
          id,stock_in_millions¶a,5                | stockColumn probabilityColumn userLimitColumn | stockColumn=stock_in_millions&stockUnit=1000000 | a 5000000
          编号,库存万件¶a,1.25                        | stockUnit | stockUnit=万 | a 12500
          id,stock,Odds (percent)¶a,5,0.5         | probabilityUnit | probabilityUnit=% | a 5 0.005
          id,stock,概率(万)¶a,5,0.5                 | probabilityUnit | probabilityUnit=0.0001 | a 5 0.00005
          id,stock,start¶a,5,6/7/2027 10:00       | dateOrder | dateOrder=mdy | a 5 2027-06-07T10:00:00Z
          id,stock,start¶a,5,6/7/2027 10:00       | dateOrder | dateOrder=dmy | a 5 2027-07-06T10:00:00Z
          id,stock,Start (CET)¶a,5,2027-01-02 10:00 | timeZone | timeZone=Europe/Berlin | a 5 2027-01-02T09:00:00Z
          id,stock,tags¶a,5,手机                    | tagsColumn | tagsColumn=none | a 5
          """)
  void whatIsNotUnderstoodIsAskedAndThenRead(
      String file, String asked, String answers, String item) {
    assertThat(Shop.asked(read(DRAW, file(file), ""))).containsExactly(asked.split(" ", -1));
    assertThat(refusal(DRAW, file(file), "")).contains(asked.split(" ", -1));
    assertThat(
            items(DRAW, file(file), answers).get(0).fields().values().stream()
                .map(Object::toString))
        .containsExactly(item.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Colour¶a,5,red",
        "EAN¶a,5,4006381333931",
        "Max¶a,5,",
        "Used¶a,5,0",
        "Price¶a,5,9"
      })
  void aColumnThatCannotChangeTheResultIsNoQuestion(String rest) {
    assertThat(items(SALE, file("id,stock," + rest), "")).containsExactly(ItemSpec.of("a", 5));
  }

  @Test
  void aLastRowThatIsTheSumIsAskedAbout() {
    byte[] file = file("id,stock¶a,5¶b,2¶Alles,7");
    assertThat(refusal(SALE, file, "")).startsWith("row 4: stock 7 is the sum").contains("lastRow");
    assertThat(items(SALE, file, "lastRow=total")).hasSize(2);
    assertThat(items(SALE, file, "lastRow=data")).hasSize(3);
    assertThat(refusal(SALE, file, "lastRow=sum"))
        .isEqualTo("lastRow \"sum\" is not total or data");
  }

  @ParameterizedTest
  @CsvSource({
    "Stock, Chance %, 25, 0.005",
    "库存(万), 中奖概率(万分之), 250000, 0.00005",
    "库存万, 概率[‱], 250000, 0.00005",
    "Bestand, Wahrscheinlichkeit (‰), 25, 0.0005"
  })
  void aCertainUnitInATitleIsApplied(String stock, String odds, long units, BigDecimal share) {
    assertThat(items(DRAW, file("id," + stock + "," + odds + "¶a,25,0.5"), ""))
        .containsExactly(ItemSpec.of("a", units).withProbability(share));
  }

  @Test
  void anItemBringsItsRelease() {
    String titles = "id,stock,starts at,release units,release every,release from,release secret¶";
    Instant ten = Instant.parse("2027-06-18T10:00:00Z");
    assertThat(
            items(
                DRAW,
                file(titles + "a,9,2027-06-18 10:00,3,1h,,¶b,8,,2,1 d,2027-06-18 10:00,yes¶c,1"),
                ""))
        .extracting(ItemSpec::release)
        .containsExactly(
            Release.of(ten, Duration.ofHours(1), 3),
            new Release(ten, Duration.ofDays(1), 2, true),
            null);
    assertThat(refusal(DRAW, file(titles + "a,9,,3,1h¶b,8,2027-06-18,3,60¶c,1,2027-06-18,,1h"), ""))
        .contains(
            "row 2: releaseFrom is needed",
            "row 3: releaseEvery \"60\" is not a period",
            "row 4: releaseUnits is blank");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-06-18T10:00:00",
        "2027/6/18 10:00",
        "18.06.2027 10:00",
        "18/06/2027 10:00",
        "6/18/2027 10:00",
        "18-Jun-2027 10:00",
        "June 18, 2027, 10:00 AM",
        "2027年6月18日 10:00",
        "2027-06-18 10:00 AM",
        "2027-06-18 04:00:00 +0200",
        "2027-06-18T02:00:00Z"
      })
  void tagsAndTimesAreReadInTheCampaignsZone(String start) {
    assertThat(
            items(
                EVENT,
                file(
                    "id,stock,tags,starts at,endsAt¶a,5,\"phone, black\",\""
                        + start
                        + "\",2027-06-18 10:00 pm¶b,2,,,"),
                ""))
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
          id,stock,startsAt¶a,1,6/7/27 10:00   | row 2: startsAt "6/7/27 10:00" is not a time
          id,stock,endsAt¶a,1,2027-06-18       | row 2: endsAt "2027-06-18" is a date with no time
          id,stock,tags¶a,1,手机                | row 2: tags
          id,stock¶"a¶b",1                     | row 2: id "a b" is not one value on one line
          """)
  void anUnclearTimeOrABadTagIsRefused(String file, String message) {
    assertThat(refusal(EVENT, file(file), "")).startsWith(message);
  }

  @Test
  void subtotalsAreLeftOut() {
    assertThat(items(SALE, file("编号,库存¶a,5¶小计,5¶b,2¶c,1¶小计,3¶总计,8"), "")).hasSize(3);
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
    assertThat(refusal(SALE, file(file), "")).matches("row 2: a (stray )?quotation mark.*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,stock¶a,\"Pan, 10\"\"¶iron, black\",5",
        "id,stock,note¶a,5,\"Sizes:¶small, medium, large¶1,200 sold\""
      })
  void aValueMayHaveSeveralLines(String file) {
    assertThat(items(SALE, file(file), "")).extracting(ItemSpec::stock).containsExactly(5L);
  }

  @Test
  void aRefusalListsTheFirstTwentyBadRows() {
    assertThat(refusal(SALE, file("id,stock¶good,1" + "¶a,x".repeat(25)), ""))
        .startsWith("row 3: stock \"x\" is not a whole number\nrow 4: ")
        .endsWith("row 22: stock \"x\" is not a whole number\nand 5 more");
  }

  @Test
  void theEncodingCanBeNamed() {
    byte[] alsoValidUtf8 = "id,name,stock\na,茅台,1\n".getBytes(Charset.forName("GB18030"));
    assertThat(items(SALE, alsoValidUtf8, "encoding=gb18030").get(0).name()).isEqualTo("茅台");
    assertThat(refusal(SALE, alsoValidUtf8, "encoding=ANSI?"))
        .startsWith("encoding \"ANSI?\" is not a character set");
  }
}
