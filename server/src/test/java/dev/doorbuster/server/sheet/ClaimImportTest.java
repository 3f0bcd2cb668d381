package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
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

  /** Reads a file in which "¶" stands for a line end. */
  private static ClaimImport read(Sale sale, String file) {
    return ClaimImport.inspect(
        file.replace('¶', '\n').getBytes(UTF_8), ImportOptions.NONE, sale.get());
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
    format.write(source, out);

    Sale target = sale(100);
    ClaimImport file = ClaimImport.inspect(out.toByteArray(), ImportOptions.NONE, target.get());
    assertThat(file.warnings()).isEmpty();
    assertThat(file.preview(target).imported()).isEqualTo(12);
    assertThat(described(target)).isEmpty();
    assertThat(file.addTo(target, Note.none()).imported()).isEqualTo(12);
    assertThat(described(target)).isEqualTo(described(source));
    assertThat(target.audit().violations()).isEmpty();
    assertThat(file.addTo(target, Note.none()).skipped()).isEqualTo(12);
    assertThat(file.addTo(source, Note.none()).skipped()).isEqualTo(12);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user,item,key,quantity,createdAt¶42,007,A1,2,2027-06-18T02:00:00Z",
        "六月订单¶订单号;用户ID;商品编号;数量;下单时间¶A1;42;=\"007\";2;2027/6/18 10:00",
        "\uFEFF{\"user\":42,\"item\":\"007\",\"key\":\"A1\",\"tags\":[{}],\"quantity\":2,\"state\":null,\"createdAt\":\"2027-06-18T10:00:00\"}\r¶¶"
      })
  void aShopsOwnListIsRead(String file) {
    ClaimImport read = read(sale(5), file);
    assertThat(read.problems()).isEmpty();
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
          user,item¶a,007                                   | row 1: the header has no key column
          user,item,key¶a,007,1¶,007,2                      | row 3: user is blank
          user,item,key¶a,007,1¶1.38E+10,007,2              | row 3: user "1.38E+10" has been rounded
          user,item,key¶a,007,1¶b,7,2                       | row 3: item "7" is not in the campaign
          user,item,key,status¶a,007,1,¶b,007,2,unpaid      | row 3: state "unpaid" is not confirmed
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

  @Test
  void aColumnThatMayBeTheQuantityIsPointedOut() {
    assertThat(read(sale(5), "user,item,key,Stück¶a,007,1,3").warnings().get(0).message())
        .startsWith("row 1: no column gives the quantity, so it is 1 in every row");
  }

  @Tag("slow")
  @Test
  void aHundredThousandClaimsGoInAtOnce() {
    Sale sale = sale(100_000);
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "¶u" + i + ",007,order-" + i)
            .collect(Collectors.joining());
    assertThat(read(sale, "user,item,key" + rows).addTo(sale, Note.none()).imported())
        .isEqualTo(100_000);
    assertThat(sale.get().items().get(0).sold()).isEqualTo(100_000);
  }
}
