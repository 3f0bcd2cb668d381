package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.console.Visitor;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.ShardServers;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The manual's way from nothing to a sale on two shards. */
@Tag("slow")
class ShardedServerTest {
  @Test
  void aServerSellsOnTwoShardsAndStaysReadyOnOne() {
    String schema = Run.of("schema", "--dialect", "mariadb").exits(0).out();
    String rules = Run.of("schema", "--dialect", "shardingsphere", "--shards", 2).exits(0).out();
    try (ShardServers servers = ShardServers.start(Database.MARIADB, 2, schema)) {
      String url = servers.ledger(rules).url();
      Run.of("audit", "--db", url).exits(1).complains("DOORBUSTER_JARS");

      Map<String, String> jars = Map.of("DOORBUSTER_JARS", ShardServers.jars().toString());
      try (NodeProcess node = NodeProcess.launch(jars, NodeProcess.QUICK_JVM, "--db", url)) {
        node.awaitReady();
        Client client = Client.of(node);
        String[] sales = {"/v1/campaigns/odd", "/v1/campaigns/even"};
        for (String sale : sales) {
          Await.until(() -> client.put(sale, "{'items':[{'id':'a','stock':5}]}").status() < 300);
          Await.until(() -> client.claim(sale, "ann", "k").status() < 300);
        }
        assertThat(client.get("/v1/campaigns").each("campaigns", "id"))
            .containsExactly("even", "odd");
        for (int shard = 0; shard < 2; shard++) {
          assertThat(servers.shard(shard).queryLong("SELECT SUM(sold) FROM doorbuster_item"))
              .isOne();
        }

        servers.server(1).kill();
        Await.until(() -> client.metric("doorbuster_shards_down") == 1);
        client.claim(sales[0], "bo", "k").is(503, "unavailable");
        Await.until(() -> client.claim(sales[1], "bo", "k").status() < 300);
        client.get("/readyz").is(200);
        assertThat(Visitor.signedIn(node.url(), NodeProcess.VIEWER_TOKEN).get("/").text("#banner"))
            .contains("take no writes: 1.")
            .endsWith("this node was serving 1: odd");
      }
    }
  }
}
