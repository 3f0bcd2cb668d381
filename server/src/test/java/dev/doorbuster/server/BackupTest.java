package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A backup taken during a sale, and a restore, by the manual's steps and with its programs. */
@Tag("slow")
class BackupTest {
  private static final String SALE = "/v1/campaigns/sale";
  private static final String DRAW = "/v1/campaigns/draw";

  @ParameterizedTest
  @EnumSource
  void aRestoredLedgerBalancesAndGoesOn(Database kind) {
    try (TestDatabase database = kind.fresh()) {
      Path backup;
      String kept;
      String lost;
      String commitment;
      try (LocalNode node = new LocalNode(database.flags())) {
        Client client = node.admin;
        client
            .put(
                SALE,
                "{'name':'双十一😀','userLimit':1,'hold':'1h','items':[{'id':'a','stock':1000000}]}")
            .is(201);
        commitment =
            client
                .put(DRAW, "{'kind':'draw','items':[{'id':'a','stock':1,'probability':1}]}")
                .at("/commitment");
        kept = client.claim(SALE, "鲍勃😀\\\\", "k").is(201).at("/id");
        CompletableFuture<Path> dump = CompletableFuture.supplyAsync(database::dump);
        for (int user = 0; !dump.isDone() && user < 200; user++) {
          client.claim(SALE, "u" + user, "k").is(201);
        }
        backup = dump.join();
        lost = client.claim(SALE, "late", "k").is(201).at("/id");
      }

      database.load(backup);
      Run.of("restored", database.flags()).exits(0);
      Run.of("audit", database.flags()).exits(0);

      try (LocalNode node = new LocalNode(database.flags())) {
        Client client = node.admin;
        client.get(SALE).has("/name", "双十一😀");
        client.claim(SALE, "鲍勃😀\\\\", "k").is(200).has("/id", kept);
        client.get(SALE + "/claims/" + lost).is(404, "not_found");
        client.claim(SALE, "late", "k").is(409, "paused");
        client.post(SALE + "/resume", "").is(200);
        client.claim(SALE, "late", "k").is(201);
        client.get(SALE + "/audit").has("/balanced", true);
        client.post(DRAW + "/resume", "").is(409, "in_use");
        assertThat(client.get(DRAW).at("/commitment")).isEqualTo(commitment);
        client.claim(client.campaign("{'items':[{'id':'a','stock':1}]}"), "ann", "k").is(201);
      }
    }
  }
}
