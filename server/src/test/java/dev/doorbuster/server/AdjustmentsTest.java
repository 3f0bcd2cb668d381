package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdjustmentsTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private static final Map<String, String> KEYS =
      Stream.of("adjust", "export", "subscribe")
          .collect(
              Collectors.toMap(
                  right -> right, right -> NODE.admin.key("viewer", ",'can':['" + right + "']")));

  private final Client admin = NODE.admin;
  private final String sale =
      admin.campaign(
          "{'items':[{'id':'a','stock':5},{'id':'b','stock':5},{'id':'c','codes':true}]}");

  @Test
  void aRightOpensItsOwnRoutesAndNoOthers() {
    Contract.operations()
        .forEach(
            (operation, about) -> {
              if (about.path("x-role").asText().equals("admin")) {
                String[] parts = operation.replaceAll("\\{\\w+}", "none").split(" ", 2);
                KEYS.forEach(
                    (right, key) ->
                        assertThat(admin.as(key).unchecked(parts[0], parts[1], "").status() != 403)
                            .as("%s for %s", operation, right)
                            .isEqualTo(about.path("x-right").asText().equals(right)));
              }
            });
    admin.as(KEYS.get("export")).get(sale + "/export?codes=true").is(400);
    admin.post("/v1/keys", "{'name':'k','role':'viewer','can':['end']}").is(400, "invalid");
  }

  @Test
  void aWarehouseChangesOnlyItsOwnCampaign() {
    String id = sale.substring(sale.lastIndexOf('/') + 1);
    Client warehouse =
        admin.as(admin.key("viewer", ",'can':['adjust'],'campaigns':['" + id + "']"));
    String body = "{'items':[{'item':'a','delta':2}],'reason':'a delivery'}";
    warehouse.post(sale + "/adjustments", "k", body).is(201).has("/items/0/stock", "7");
    warehouse.post(sale + "/adjustments", "k", body).is(200).has("/items/0/stock", "7");
    warehouse.post(admin.campaign("{}") + "/adjustments", "k", body).is(403);
    admin.get(sale + "/events?after=1").has("/events/0/reason", "a delivery");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'item':'a','stock':1}                   | 400 | have the id "a" twice
          {'item':'b'}                             | 400 | items[1].delta or stock must be given
          {'item':'b','delta':1,'stock':1}         | 400 | and not both
          {'item':'b','stock':-1}                  | 400 | items[1].stock -1 is not between
          {'item':'b','delta':1000000000000}       | 400 | of item "b" would be
          {'item':'c','stock':1}                   | 400 | "c" has codes
          {'item':'z','stock':1}                   | 404 | "z"
          {'item':'b','delta':-6}                  | 409 | item "b": a stock of -1 is below
          {'item':'b','stock':1,'expectedStock':4} | 409 | item "b": the stock is 5
          """)
  void oneBadLineIsNamedAndChangesNothing(String line, int status, String problem) {
    String body = "{'items':[{'item':'a','stock':9}," + line + "]}";
    assertThat(admin.post(sale + "/adjustments", "k", body).is(status).at("/detail"))
        .contains(problem);
    admin.get(sale).has("/items/0/stock", "5");
  }
}
