package dev.doorbuster.server.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimImportTest {
  private static TestDatabase database;
  private static Doorbuster doorbuster;
  private static int sales;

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

  private static Sale sale(long stock) {
    String id = "sale-" + ++sales;
    doorbuster.create(
        id,
        Settings.sale().hold(Duration.ofHours(1)).timeZone(ZoneId.of("Asia/Shanghai")).build(),
        List.of(ItemSpec.of("007", stock), ItemSpec.of("-茶/L", stock)));
    return doorbuster.sale(id);
  }

  private static ClaimImport read(Sale sale, byte[] file, String answers) {
    return ClaimImport.inspect(file, Shop.answers(ClaimImport.COLUMNS, answers), sale.get());
  }

  private static ClaimImport read(Sale sale, String file) {
    return read(sale, Shop.file(file), "");
  }

  /** Imports a file, and returns each claim's user, units, refunds and state. */
  private static String imported(byte[] file, String answers) {
    Sale sale = sale(100);
    read(sale, file, answers).addTo(sale, Note.none());
    return sale.claims(Query.all()).items().stream()
        .map(
            c ->
                c.user()
                    + " "
                    + c.quantity()
                    + (c.refunded() > 0 ? "-" + c.refunded() : "")
                    + " "
                    + c.state())
        .collect(Collectors.joining(", "));
  }

  private static List<String> described(Sale sale) {
    return sale.claims(Query.all()).items().stream()
        .map(
            c ->
                Arrays.asList(
                        c.user(),
                        c.key(),
                        c.item(),
                        c.quantity(),
                        c.state(),
                        c.refunded(),
                        c.reference(),
                        c.createdAt())
                    .toString())
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void anExportReadsBack(ClaimExport format) throws IOException {
    Sale source = sale(100);
    for (String user :
        List.of("=2+3", "'ana", "a;=2+3", "a;'b", "\"=1", "=\"7\"", "_x0041_", "张伟", "#1", "007")) {
      ClaimRequest request = ClaimRequest.of(user, "-茶/L", "-1").withReference("a, " + user);
      assertThat(source.claim(request)).isInstanceOf(Granted.class);
    }
    String sold =
        ((Granted) source.claim(ClaimRequest.of("b", "007", "k").withQuantity(3))).claim().id();
    source.confirm(sold);
    source.refund(sold, new Refund(1, true), "r", Note.none());
    source.cancel(((Granted) source.claim(ClaimRequest.of("c", "007", "k"))).claim().id());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ClaimExportTest.all(format).write(doorbuster, source.id(), out);

    Sale target = sale(100);
    ClaimImport file = read(target, out.toByteArray(), "");
    assertThat(target.checkClaims(file.claims()).imported()).isEqualTo(12);
    assertThat(described(target)).isEmpty();
    assertThat(file.addTo(target, Note.none()).imported()).isEqualTo(12);
    assertThat(described(target)).isEqualTo(described(source));
    assertThat(target.audit().violations()).isEmpty();
    assertThat(file.addTo(target, Note.none()).skipped()).isEqualTo(12);
    assertThat(file.addTo(source, Note.none()).skipped()).isEqualTo(12);
    file.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user,item,key,quantity,createdAt¶42,007,A1,2,2027-06-18T02:00:00Z",
        "六月订单¶订单号;用户ID;商品编号;数量;下单时间¶A1;42;=\"007\";2;2027/6/18 10:00",
        "\uFEFF{\"user\":42,\"item\":\"007\",\"key\":\"A1\",\"tags\":[{}],\"quantity\":2,\"state\":\"paid\",\"createdAt\":\"2027-06-18T10:00:00\"}\r¶¶"
      })
  void aShopsOwnListIsRead(String file) {
    ClaimImport read = read(sale(5), file);
    assertThat(read.findings.lines(name -> name)).isEmpty();
    assertThat(read.claims())
        .singleElement()
        .usingRecursiveComparison()
        .ignoringFields("row")
        .isEqualTo(
            new ImportedClaim(
                0,
                "42",
                "007",
                "A1",
                2,
                ClaimState.CONFIRMED,
                0,
                null,
                Instant.parse("2027-06-18T02:00:00Z"),
                null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          user,item¶a,007                                   | row 1: key has no column with a known title
          user,item,key¶a,007,1¶,007,2                      | row 3: user is blank
          user,item,key¶a,007,1¶1.38E+10,007,2              | row 3: user "1.38E+10" has been rounded
          user,item,key¶a,007,1¶b,7,2                       | row 3: item "7" is not in the campaign
          user,item,key,status¶a,007,1,paid¶a,007,1,expired | row 3: state differs from row 2
          user,item,key,qty¶a,007,1,4¶b,007,2,               | row 3: quantity is blank
          user,item,key,qty¶a,007,1,1¶Total,,,4              | row 3: quantity 4 is given as a total
          user,item,key,state,qty,refunded¶a,007,1,held,2,1  | row 2: refunded 1
          user,item,key,state¶a,007,1,paid¶a,007,1,voided¶a,-茶/L,1, | row 4: state is blank, and
          Name,Mail,Financial Status,Lineitem sku¶#1,a,paid,007¶#2,b,refunded,007 | userColumn: "Name", "Mail", "Financial Status"
          user,item,key¶#N/A,007,1                          | row 2: user "#N/A" is a formula with no
          user,item,key,qty¶a,007,1,0                       | row 2: quantity 0
          user,item,key,note¶a,007,1,"x¶b,007,2,y"          | row 2: a stray quotation mark
          {"user":"a","item":"007","key":"1"}¶{"user":"b"   | row 2: this line is not one whole JSON
          {"user":"a","item":"007","key":"1"}¶{"user":"b","item":"007"} | row 2: key is blank
          {"user":{"id":1},"item":"007","key":"1"}          | row 1: user
          user,item,key,qty¶a,007,1,3¶b,007,2,3             | row 3
          """)
  void aBadRowIsNamedAndNothingIsImported(String file, String message) {
    Sale sale = sale(5);
    assertThatThrownBy(() -> read(sale, file).addTo(sale, Note.none()))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageContaining(message);
    assertThat(described(sale)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          order,user,sku,qty¶1,a,007,2¶1,a,007,2                 | | | a 4 CONFIRMED
          order,user,sku,qty¶1,a,007,2¶2,b,007,1¶1,a,007,4       | | | a 6 CONFIRMED, b 1 CONFIRMED
          order,user,sku,qty,status¶1,a,007,1,¶2,b,007,1,已付款¶1,a,-茶/L,4,cancelled | | | a 1 CANCELLED, b 1 CONFIRMED, a 4 CANCELLED
          order,user,sku,qty,Qty Refunded¶1,a,007,5,2¶2,b,007,1,1 | | | a 5-2 CONFIRMED, b 1-1 CANCELLED
          order,user,sku,qty¶1,a,007,2¶2,b,007,3¶合计,,,5          | | | a 2 CONFIRMED, b 3 CONFIRMED
          order,user,sku,qty¶1,a,007,2¶2,b,007,3¶All,,,5         | lastRow | lastRow=total | a 2 CONFIRMED, b 3 CONFIRMED
          order,user,sku,Stück,Lage¶1,a,007,5,paid               | quantityColumn stateColumn refundedColumn | quantityColumn=Stück&stateColumn=Lage | a 5 CONFIRMED
          order,user,sku,Note¶1,a,007,gift                       | quantityColumn stateColumn | quantityColumn=none&stateColumn=none | a 1 CONFIRMED
          order,user,sku,state¶1,a,007,Ohio                      | states | stateColumn=none | a 1 CONFIRMED
          order,user,sku,state¶1,a,007,1¶2,b,007,-1¶3,c,007,"Out, lost" | states states states | states=1=confirmed,-1=cancelled,Out, lost=expired | a 1 CONFIRMED, b 1 CANCELLED, c 1 EXPIRED
          order,user,sku,state¶1,a,007,paid¶2,b,007,             | states | states=paid=held,=cancelled | a 1 HELD, b 1 CANCELLED
          order,user,sku,qty,Refunded (USD)¶1,a,007,5,2.00       | refundedColumn | refundedColumn=none | a 5 CONFIRMED
          order,user,sku,qty,Refunded¶1,a,007,5,2.00             | refundedColumn | refundedColumn=Refunded | a 5-2 CONFIRMED
          order,user,sku,qty,state,Back¶1,a,007,5,paid,2         | refundedColumn | refundedColumn=Back | a 5-2 CONFIRMED
          order,user,sku,qty,state,Placed¶1,a,007,5,paid,1/2/2026 | createdAtColumn dateOrder | createdAtColumn=Placed&dateOrder=dmy | a 5 CONFIRMED
          """)
  void ordersAreReadRightOrAskedAbout(String file, String asked, String answers, String claims) {
    assertThat(String.join(" ", Shop.asked(read(sale(100), file))))
        .isEqualTo(asked == null ? "" : asked);
    assertThat(imported(Shop.file(file), answers)).isEqualTo(claims);
  }

  @Test
  void ordersOfShopifyAndTaobaoNeedNoChoice() {
    String shopify =
        """
        Name,Email,Financial Status,Paid at,Fulfillment Status,Subtotal,Created at,Lineitem quantity,Lineitem price,Lineitem sku,Billing Zip,Cancelled at,Refunded Amount,Id
        #1,a,paid,2026-12-01 10:01:00 +0100,fulfilled,5.00,2026-12-01 10:00:00 +0100,3,1.00,007,1,,0.00,61
        #1,a,,,,,2026-12-01 10:00:00 +0100,2,1.00,-茶/L,,,,
        #2,b,paid,,restocked,5.00,2026-12-02 11:00:00 +0100,1,1.00,007,1,2026-12-03 11:00:00 +0100,1.00,62
        #2,b,,,,,2026-12-02 11:00:00 +0100,4,1.00,-茶/L,,,,
        """;
    assertThat(imported(Shop.file(shopify), ""))
        .isEqualTo("a 3 CONFIRMED, a 2 CONFIRMED, b 1 CANCELLED, b 4 CANCELLED");
    String taobao =
        """
        订单编号,买家会员名,商家编码,购买数量,买家实际支付金额,订单状态,订单创建时间
        "=""2712345678901234567\""",买家甲,007,2,2.00,买家已付款，等待卖家发货,2026-12-01 10:00:00
        "=""2712345678901234568\""",买家乙,007,1,0.00,交易关闭,2026-12-01 11:00:00
        """;
    assertThat(imported(taobao.getBytes(Charset.forName("GBK")), ""))
        .isEqualTo("买家甲 2 CONFIRMED, 买家乙 1 CANCELLED");
  }

  @Test
  void oneDateThatShowsItsOrderSettlesTheOthers() {
    assertThat(
            read(sale(5), "order,user,sku,Order Date¶1,a,007,12/1/2026¶2,b,007,12/24/2026")
                .claims())
        .extracting(claim -> claim.createdAt().toString())
        .containsExactly("2026-11-30T16:00:00Z", "2026-12-23T16:00:00Z");
  }
}
