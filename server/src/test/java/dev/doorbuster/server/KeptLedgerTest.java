package dev.doorbuster.server;

import static dev.doorbuster.server.KeepLedgers.ENDED;
import static dev.doorbuster.server.KeepLedgers.LIVE;
import static dev.doorbuster.server.KeepLedgers.SALE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.Proof;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A ledger that a release wrote gives the answers that it gave then, and its campaigns go on. */
@Tag("slow")
class KeptLedgerTest {
  static Stream<Arguments> ledgers() {
    return Stream.of(KeepLedgers.FOLDER.toFile().list())
        .flatMap(release -> Stream.of(Database.values()).map(kind -> Arguments.of(release, kind)));
  }

  @ParameterizedTest
  @MethodSource("ledgers")
  void opensWhole(String release, Database kind, @TempDir Path files) throws Exception {
    Path kept = KeepLedgers.FOLDER.resolve(release).resolve(KeepLedgers.dialect(kind));
    try (TestDatabase database = kind.fresh()) {
      load(database, Path.of(kept + ".sql"));
      String answers = prolongHold(database, Files.readString(Path.of(kept + ".jsonl")));
      try (LocalNode node = new LocalNode(database.flags())) {
        Client client = node.admin;
        for (JsonNode answer : answers.lines().map(Reply::parse).toList()) {
          String path = answer.get("path").asText();
          List<JsonNode> lines = client.get(path).is(200).text().lines().map(Reply::parse).toList();
          assertThat(lines).as(path).hasSize(answer.get("lines").size());
          for (int line = 0; line < lines.size(); line++) {
            assertHolds(path, lines.get(line), answer.get("lines").get(line));
          }
        }
        client.get("/v1/subscriptions").has("/subscriptions/0/events", 1);
        theSaleGoesOn(client);
        theDrawGoesOn(client);
        for (String draw : List.of(LIVE, ENDED)) {
          Path proof =
              Files.writeString(files.resolve("proof"), client.get(draw + "/proof").text());
          assertThat(Proof.verify(proof).valid()).as(draw).isTrue();
        }
        for (int status : new int[] {200, 200, 429}) {
          client.post("/v1/limits/sms/acquire", "{'key':'ann'}").is(status);
        }
        client.claim(client.campaign("{'items':[{'id':'a','stock':1}]}"), "ann", "k").is(201);
      }
    }
  }

  private static void theSaleGoesOn(Client client) {
    client.put(SALE, KeepLedgers.NEW_SALE).is(200);
    client.claim(SALE, "late", "k").is(200).has("/state", "confirmed");
    client.claim(SALE, "expired", "k").is(200).has("/state", "expired");
    client.claim(SALE, "cancelled", "k").is(200).has("/state", "cancelled");
    client.post(SALE + "/items/a/adjustments", "restock", "{'delta':1}").is(200);
    client.post(SALE + "/claims", "k", "{'user':'late','item':'b'}").is(422, "key_reused");
    client.post(SALE + "/claims", "more", "{'user':'鲍勃😀','item':'b'}").is(409, "user_limit");
    client
        .post(SALE + "/claims", "more", "{'user':'late','item':'a','quantity':2}")
        .is(409, "user_limit");
    client.post(SALE + "/claims", "more", "{'user':'refunded','item':'a','quantity':2}").is(201);
    client
        .post(SALE + "/claims", "k", "{'user':'new','item':'b','quantity':3}")
        .is(409, "sold_out");
    String held = client.claim(SALE, "held", "k").is(200).has("/state", "held").at("/id");
    client.post(SALE + "/claims/" + held + "/confirm", "").is(200).has("/state", "confirmed");
    client.get(SALE + "/audit").has("/balanced", true);
  }

  private static void theDrawGoesOn(Client client) {
    client.post(LIVE + "/draws", "2", "{'user':'bo'}").is(200).has("/number", 2);
    client.post(LIVE + "/draws", "3", "{'user':'bo'}").is(409, "no_chances");
    client.post(LIVE + "/chances", "gift", "{'user':'ann','count':2}").is(200);
    client.post(LIVE + "/draws", "4", "{'user':'ann'}").is(201).has("/chancesLeft", 0);
    client.post(LIVE + "/end", "").is(200);
    client.get(LIVE + "/audit").has("/balanced", true);
  }

  /** An answer may have gained fields, and nothing else. */
  private static void assertHolds(String where, JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.properties()
          .forEach(f -> assertHolds(where + "." + f.getKey(), now.path(f.getKey()), f.getValue()));
    } else if (then.isArray()) {
      assertThat(now.size()).as(where).isEqualTo(then.size());
      for (int i = 0; i < then.size(); i++) {
        assertHolds(where + "[" + i + "]", now.get(i), then.get(i));
      }
    } else {
      assertThat(now.toString()).as(where).isEqualTo(then.toString());
    }
  }

  /** No hold lasts over a year, and this one must be open whenever the test runs. */
  private static String prolongHold(TestDatabase database, String answers) {
    long was = database.queryLong("SELECT expires_at FROM doorbuster_hold");
    Instant far = Instant.parse("2999-01-01T00:00:00.001Z");
    for (String table : List.of("doorbuster_hold", "doorbuster_claim")) {
      database.execute(
          "UPDATE "
              + table
              + " SET expires_at = "
              + far.toEpochMilli()
              + " WHERE expires_at = "
              + was);
    }
    return answers.replace(Instant.ofEpochMilli(was).toString(), far.toString());
  }

  private static void load(TestDatabase database, Path script) throws IOException, SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      for (String sql : Pattern.compile(";\n").splitAsStream(Files.readString(script)).toList()) {
        statement.execute(sql);
      }
    }
  }
}
