package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cart that changes, over HTTP. */
class CartsTest {
  private static final String SHOP =
      "{'hold':'1h','items':[{'id':'shoe','stock':5},{'id':'sock','stock':5}]}";

  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client admin = NODE.admin;
  private final String sale = admin.campaign(SHOP);
  private final String basket =
      sale
          + "/baskets/"
          + admin
              .post(sale + "/baskets", "k", "{'user':'u','lines':[{'item':'shoe','quantity':2}]}")
              .at("/id");

  private Reply change(String key, String lines) {
    return admin.send("PATCH", basket, "{'lines':[" + lines + "]}", "Idempotency-Key", key);
  }

  @Test
  void aConfirmationNamesTheCartThatWasPaidFor() {
    change("1", "{'item':'shoe'}").is(200).has("/claims/0/quantity", 1);
    change("2", "{'item':'shoe','quantity':6}").is(409, "sold_out").has("/lines/0/available", 4);

    admin
        .post(basket + "/confirm", "{'lines':[{'item':'shoe','quantity':2}]}")
        .is(409, "basket_changed");
    admin
        .post(basket + "/confirm", "{'lines':[{'item':'shoe'}]}")
        .is(200)
        .has("/state", "confirmed");

    admin
        .get(sale + "/events?after=2")
        .has("/events/0/type", "claim.changed")
        .has("/events/0/data/quantity", 1)
        .has("/events/0/before/quantity", 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void anExportedBasketReadsBackAsABasket(String format) {
    change("1", "{'item':'sock'}").is(200);
    change("2", "{'item':'sock','quantity':3},{'item':'shoe'}").is(200);
    String file = admin.get(sale + "/export?format=" + format).text();
    String copy = admin.campaign(SHOP);

    admin.unchecked("POST", sale + "/claims/import", file).is(200).has("/skipped", 3);
    admin.unchecked("POST", copy + "/claims/import", file).is(200).has("/imported", 3);

    Reply read =
        admin.post(
            copy + "/baskets/" + admin.get(copy + "/claims").at("/claims/2/basket") + "/confirm",
            "");
    assertThat(read.each("claims", "state")).containsExactly("cancelled", "confirmed", "confirmed");
    assertThat(read.each("claims", "quantity")).containsExactly("2", "3", "1");
    admin.get(copy + "/audit").has("/balanced", true);
  }
}
