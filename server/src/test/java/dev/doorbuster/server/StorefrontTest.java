package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers of campaigns: filters, tags, and large answers. */
class StorefrontTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client api = NODE.admin;

  @ParameterizedTest
  @ValueSource(
      strings = {"A/B 10", "茅台 500ml/瓶", "a,b", "1+1", "50%", "a/../b", "what?#&=", "import"})
  void anItemsIdIsOnlyTextInPathsAndQueries(String id) {
    String sale = api.campaign("{'items':[{'id':'a','stock':1},{'id':'b','stock':1}]}");
    String encoded = URLEncoder.encode(id, UTF_8).replace("+", "%20");
    String item = sale + "/items/" + encoded;
    api.put(item, "{'stock':1}").is(201).has("/id", id);
    api.patch(item, "{'name':'N'}").is(200).has("/id", id);
    api.post(item + "/adjustments", "k", "{'delta':1,'reason':'more'}").is(201).has("/item", id);
    api.post(sale + "/claims", "k", "{'user':'u','item':'" + id + "'}").is(201).has("/item", id);
    assertThat(
            api.get(sale + "/availability?items=" + encoded)
                .has("/items/0/sold", 1)
                .each("items", "id"))
        .containsExactly(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"items=i2,i0,none", "items=i2%2Ci0", "items=i2&_=17&items=i0,i2"})
  void theFilterGivesTheItemsAskedFor(String query) {
    assertThat(api.get(sale(api, 3, "") + "/availability?" + query).is(200).each("items", "id"))
        .containsExactly("i2", "i0");
  }

  @Test
  void theFilterHasABound() {
    String ids = IntStream.range(0, 201).mapToObj(i -> "i" + i).collect(Collectors.joining(","));
    api.get(sale(api, 1, "") + "/availability?items=" + ids).isInvalid("201", "200");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 1_000})
  void theTagChangesWithAllButTheTime(int items) {
    String sale = sale(api, items, "");
    String all = sale + "/availability";
    String tag = api.get(all).header("ETag");
    String otherTag = api.get(all + "?items=i1").header("ETag");
    assertThat(api.send("GET", all, "", "If-None-Match", "\"x\", " + tag).is(304).header("ETag"))
        .isEqualTo(tag);

    api.post(sale + "/claims", "k", "{'user':'u','item':'i0'}").is(201);
    api.send("GET", all + "?items=i1", "", "If-None-Match", otherTag).is(304);
    api.get(sale).has("/items/0/sold", 1);
    tag =
        api.send("GET", all, "", "If-None-Match", tag)
            .is(200)
            .has("/items/0/sold", 1)
            .header("ETag");

    api.post(sale + "/pause", "").is(200);
    api.send("GET", all, "", "If-None-Match", tag).is(200).has("/state", "paused");
  }

  @Test
  void aLargeAnswerKeepsItsPlaceOnAConnection() throws IOException {
    String sale = sale(api, 2_000, "");
    try (Wire wire = new Wire(api.url())) {
      wire.write(get(sale) + get("/healthz") + get(sale + "/availability"));
      wire.read().is(200).has("/items/1999/id", "i1999");
      wire.read().has("/status", "up");
      wire.read().is(200).has("/items/1999/id", "i1999");
    }
  }

  @Test
  @Tag("slow")
  void stalledReadersDoNotCostOthersTheirBodies() throws IOException {
    List<String> jvm = new ArrayList<>(NodeProcess.QUICK_JVM);
    jvm.add("-Xmx256m");
    List<Socket> stalled = new ArrayList<>();
    try (NodeProcess node = NodeProcess.launch(Map.of(), jvm)) {
      node.awaitReady();
      Client client = Client.of(node);
      String sale = sale(client, 10_000, "n".repeat(200));
      for (int i = 0; i < 100; i++) {
        // Each sees other counts, so they cannot share one body.
        client.post(sale + "/claims", "k", "{'user':" + i + ",'item':'i0'}").is(201);
        Socket socket = new Socket();
        stalled.add(socket);
        socket.setReceiveBufferSize(1_024);
        socket.setSoTimeout(60_000);
        socket.connect(
            new InetSocketAddress(
                InetAddress.getLoopbackAddress(), URI.create(node.url()).getPort()));
        socket.getOutputStream().write(get(sale + "/availability").repeat(3).getBytes(UTF_8));
        assertThat(socket.getInputStream().read()).isEqualTo('H');
      }
      // The client checks each answer against its schema, so a 200 with no body would fail.
      Await.until(() -> client.get(sale + "/availability").status() == 200);
      assertThat(node.log()).doesNotContain("OutOfMemory", "OutOfDirectMemory");
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @Test
  @Tag("slow")
  void stalledExportsDoNotDelayAnAudit() throws IOException {
    String sale = sale(api, 1, "");
    var engine = NODE.node.doorbuster().sale(sale.substring(sale.lastIndexOf('/') + 1));
    api.post(sale + "/items/i0/adjustments", "k", "{'delta':20000,'reason':'more'}").is(201);
    // Long rows make the file larger than a connection's buffers.
    String padding = "x".repeat(120);
    for (int batch = 0; batch < 20; batch++) {
      String prefix = batch + "-";
      IntStream.range(0, 1_000)
          .mapToObj(
              i -> ClaimRequest.of(prefix + i + padding, "i0", padding).withReference(padding))
          .map(request -> engine.claimAsync(request).toCompletableFuture())
          .toList()
          .forEach(CompletableFuture::join);
    }
    List<Wire> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 6; i++) {
        stalled.add(new Wire(api.url()).write(get(sale + "/export?format=jsonl")));
      }
      String queued = "doorbuster_http_queued{pool=\"download\"}";
      Await.until(() -> api.metric(queued) == 2);
      api.get(sale + "/audit").has("/balanced", true);
      assertThat(api.metric(queued)).as("the exports are still stalled").isEqualTo(2);
    } finally {
      for (Wire wire : stalled) {
        wire.close();
      }
    }
  }

  private static String get(String path) {
    return "GET %s HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer %s\r\n\r\n"
        .formatted(path, ADMIN_TOKEN);
  }

  private static String sale(Client client, int items, String name) {
    return client.campaign(
        IntStream.range(0, items)
            .mapToObj(i -> "{'id':'i%d','name':'%s','stock':500}".formatted(i, name))
            .collect(Collectors.joining(",", "{'items':[", "]}")));
  }
}
