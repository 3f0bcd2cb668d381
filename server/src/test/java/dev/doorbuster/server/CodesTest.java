package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.VIEWER_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes over HTTP, and who sees them. */
class CodesTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client admin = NODE.admin;
  private final Client app = admin.as(APP_TOKEN);
  private final String sale =
      admin.campaign("{'hold':'1h','waitlist':true,'items':[{'id':'a','codes':true}]}");
  private final String codes = sale + "/items/a/codes";

  @Test
  void loadsAndWithdrawalsAnswerTheSameOnARepeat() {
    for (int status : List.of(201, 200)) {
      admin
          .post(codes, "json", "{'reason':'June','codes':['A','B','A']}")
          .is(status)
          .has("/added", 2)
          .has("/duplicates", 1);
      admin
          .unchecked("POST", codes, "code\nB\n007\n", "Idempotency-Key", "file")
          .is(status)
          .has("/added", 1);
      admin
          .post(codes + "/withdraw", "named", "{'codes':['007']}")
          .is(status)
          .has("/codes/0", "007");
      admin.post(codes + "/withdraw", "next", "{'count':1}").is(status).has("/codes/0", "A");
    }
    admin.get(sale).has("/items/0/stock", 1).has("/items/0/codes", true);
  }

  @Test
  void onlyAppsAndAdminsAreShownCodes() {
    admin.post(codes, "k", "{'codes':['SECRET1','SECRET2','SECRET3']}").is(201);
    String basket =
        sale
            + "/baskets/"
            + app.post(sale + "/baskets", "k", "{'user':'u','lines':[{'item':'a','quantity':2}]}")
                .at("/id");
    String claim =
        sale
            + "/claims/"
            + app.post(basket + "/confirm", "")
                .has("/claims/0/codes/1", "SECRET2")
                .at("/claims/0/id");
    Reply entry = app.post(sale + "/entries", "k", "{'user':'v','item':'a'}");
    String offer = sale + "/claims/" + entry.at("/claim/id");
    app.post(offer + "/confirm", "").has("/codes/0", "SECRET3");
    Client support = admin.as(admin.key("support", ""));
    Client exporter = admin.as(admin.key("viewer", ",'can':['export']"));

    for (String path :
        List.of(
            claim,
            basket,
            sale + "/claims",
            sale + "/entries",
            sale + "/entries/" + entry.at("/id"),
            "/v1/users/u")) {
      assertThat(List.of(app, admin))
          .allMatch(client -> client.get(path).is(200).text().contains("SECRET"));
      assertThat(List.of(support, admin.as(VIEWER_TOKEN)))
          .noneMatch(client -> client.get(path).is(200).text().contains("SECRET"));
    }
    assertThat(
            List.of(
                app.post(claim + "/cancel", "").is(409, "claim_confirmed"),
                support.post(claim + "/refunds", "r", "{'quantity':1}").is(201),
                support.post(basket + "/cancel", "{'refund':true}").is(200),
                support.post(offer + "/cancel", "{'refund':true}").is(200),
                exporter.get(sale + "/export?codes=true").is(400),
                admin.get(sale + "/export").is(200),
                admin.get(sale + "/events"),
                admin.get(sale + "/audit").has("/balanced", true),
                admin.get("/v1/log"),
                admin.get("/metrics")))
        .noneMatch(reply -> reply.text().contains("SECRET"));
    app.post(offer + "/cancel", "").has("/codes/0", "SECRET3");
    assertThat(admin.get(sale + "/export?codes=true").text()).contains("\"SECRET1\nSECRET2\"");
    assertThat(admin.get(sale + "/export?codes=true&format=jsonl").text())
        .contains("\"codes\":[\"SECRET1\",\"SECRET2\"]");
  }

  @Test
  void aWinAndTheRepeatOfARefundedClaimHaveTheirCodes() {
    String wheel =
        admin.campaign("{'kind':'draw','items':[{'id':'a','codes':true,'probability':1}]}");
    admin.post(wheel + "/items/a/codes", "k", "{'codes':['SECRET1','SECRET2']}");
    app.post(wheel + "/draws", "k", "{'user':'u'}").has("/claim/codes/0", "SECRET1");
    app.post(wheel + "/draws/batch", "k", "{'user':'v','count':1}")
        .has("/draws/0/claim/codes/0", "SECRET2");
    assertThat(admin.as(VIEWER_TOKEN).get(wheel + "/draws").text()).doesNotContain("SECRET");

    admin.post(codes, "k", "{'codes':['A']}");
    String claim = sale + "/claims/" + app.claim(sale, "u", "k").at("/id");
    app.post(claim + "/confirm", "");
    app.post(claim + "/cancel", "{'refund':true}");
    app.claim(sale, "u", "k").is(200).has("/codes/0", "A");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'codes':[7777]}",
        "{'codes':'7777'}",
        "{'codes':[x7777]}",
        "{'7777':1}",
        "['7777']",
        "{'codes':['7777']} 7777",
        "{'codes':['7777'",
        "{'codes':['7777\\u0000']}",
        "{'codes':[]}",
        "{}"
      })
  void noErrorQuotesACode(String body) {
    for (String path : List.of(codes, codes + "/withdraw")) {
      assertThat(
              admin.unchecked("POST", path, body, "Idempotency-Key", "k").is(400, "invalid").text())
          .doesNotContain("7777");
    }
  }
}
