package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubscriptionsTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client admin = NODE.admin;

  @Test
  void aKeyThatCanSubscribePullsATestCampaignOnlyByItsName() {
    Client crm = admin.as(admin.key("viewer", ",'can':['subscribe']"));
    admin
        .put("/v1/campaigns/trial", "{'test':true,'items':[{'id':'a','stock':1}]}")
        .has("/test", "true");
    admin.patch("/v1/campaigns/trial", "{'test':false}").is(400, "invalid");
    admin.claim("/v1/campaigns/trial", "ann", "k").is(201);
    String path = "/v1/subscriptions/crm";
    crm.put(path, "{'types':['claim.*']}").is(201);
    assertThat(crm.post(path + "/pull", "").is(200).text()).isEqualTo("{\"events\":[]}");

    crm.put(path, "{'types':['claim.*'],'campaigns':['trial']}").is(200);
    admin.get("/v1/log?limit=1").has("/entries/0/action", "subscription.set");
    Reply batch = crm.post(path + "/pull", "").has("/events/0/type", "claim.confirmed");
    crm.post(path + "/ack", "{'receipt':'" + batch.at("/receipt") + "'}").is(204);
    crm.post(path + "/move", "{'to':'handler'}").is(403);
    crm.delete(path).is(403);
    admin
        .as(admin.key("viewer", ",'can':['subscribe'],'campaigns':['other']"))
        .post(path + "/pull", "")
        .is(403);
    admin.delete(path).is(204);
    crm.post(path + "/pull", "").is(404, "not_found");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PUT  | ``    | {'types':['claim.confimed']} | matches no type
          PUT  | ``    | {'types':['*']}              | is not like
          PUT  | ``    | {'campaigns':[]}             | give 1 to 100
          POST | /pull | {'waitMs':30001}             | between 0 and 30000
          POST | /pull | {'waitMs':-1}                | between 0 and 30000
          POST | /ack  | {'receipt':'7'}              | is not from a pull
          POST | /ack  | {}                           | receipt is missing
          POST | /move | {'to':'there'}               | to must start with http
          """)
  void badInputNamesItsCause(String method, String route, String body, String problem) {
    Reply reply = admin.send(method, "/v1/subscriptions/bad" + route, body).is(400, "invalid");
    assertThat(reply.at("/detail")).contains(problem);
  }

  @Test
  void aHandlersEventsCannotBeTakenByPulling() {
    try (var unused = NODE.node.doorbuster().subscribe("orders", events -> {})) {
      admin.put("/v1/subscriptions/orders", "").is(409, "already_exists");
      admin.post("/v1/subscriptions/orders/pull", "").is(409, "in_use");
      admin.post("/v1/subscriptions/orders/ack", "{'receipt':'1-1-1'}").is(409, "in_use");
    }
  }

  @Test
  void aPullThatHangsUpTakesNoBatchAndOneThatWaitsIsAnsweredAtTheStop() throws IOException {
    String path = "/v1/subscriptions/patient";
    CompletableFuture<Reply> waiting;
    try (LocalNode own = new LocalNode()) {
      Client client = own.admin;
      client.put(path, "").is(201);
      try (Socket socket =
          new Socket(InetAddress.getLoopbackAddress(), URI.create(client.url()).getPort())) {
        String request =
            "POST %s/pull HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Length: 16\r\n\r\n{\"waitMs\":30000}";
        socket.getOutputStream().write(request.formatted(path, client.token()).getBytes(UTF_8));
        awaitPull(client);
      }
      Await.until(() -> client.get("/metrics").text().contains("{name}/pull"));
      client.campaign("{}");
      client.post(path + "/pull", "").has("/events/0/seq", "1");

      client.delete(path).is(204);
      client.put(path, "{'campaigns':['none']}").is(201);
      waiting =
          CompletableFuture.supplyAsync(() -> client.post(path + "/pull", "{'waitMs':30000}"));
      awaitPull(client);
    }
    assertThat(waiting.join().is(200).json().get("events")).isEmpty();
  }

  private static void awaitPull(Client client) {
    Await.until(
        () -> client.get("/v1/subscriptions").at("/subscriptions/0/attended").equals("true"));
  }
}
