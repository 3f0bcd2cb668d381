package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Release;
import dev.doorbuster.testkit.TestDatabase;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Has the last release write the ledgers that {@link KeptLedgerTest} opens, and keeps its answers
 * beside them. It runs only by name: {@code -Dtest=KeepLedgers -Drelease=VERSION}.
 */
class KeepLedgers {
  static final Path FOLDER = Programs.projectRoot().resolve("server/src/test/resources/ledgers");
  static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);
  static final String SALE = "/v1/campaigns/sale";
  static final String LIVE = "/v1/campaigns/live";
  static final String ENDED = "/v1/campaigns/ended";
  static final String NEW_SALE =
      "{'name':'双十一 \\u0022A\\u0022','timeZone':'Asia/Shanghai','userLimit':3,'hold':'1s',"
          + "'items':[{'id':'a','name':'手机','stock':9,'userLimit':2},{'id':'b','stock':3}]}";
  private static final String NEW_DRAW =
      "{'kind':'draw','chances':{'total':2},'fallback':'coupon',"
          + "'items':[{'id':'mug','stock':2,'probability':0.5},{'id':'coupon','stock':1}]}";

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void keep(Database kind) throws Exception {
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    receiver.start();
    String hook = "http://127.0.0.1:" + receiver.getAddress().getPort();
    try (TestDatabase database = kind.fresh();
        NodeProcess node =
            NodeProcess.startReleased(
                database.flags("--webhook-url", hook, "--webhook-secret", SECRET))) {
      Client client = Client.of(node);
      sell(client);
      draw(client, LIVE);
      draw(client, ENDED);
      client.post(ENDED + "/end", "").is(200);
      client.put("/v1/limits/sms", "{'rules':[{'limit':2,'window':'1d'}]}").is(201);
      Await.until(() -> client.get("/v1/subscriptions").at("/subscriptions/0/events").equals("0"));
      receiver.stop(0);
      client.claim(SALE, "held", "k").is(201);

      List<String> answers = new ArrayList<>();
      for (String path : paths()) {
        String text = client.get(path).is(200).text();
        var answer = JsonNodeFactory.instance.objectNode().put("path", path);
        text.lines().map(Reply::parse).forEach(answer.withArray("lines")::add);
        answers.add(answer.toString());
      }
      node.terminate();
      Path folder = Files.createDirectories(FOLDER.resolve(System.getProperty("release")));
      Files.write(folder.resolve(dialect(kind) + ".jsonl"), answers);
      Files.writeString(folder.resolve(dialect(kind) + ".sql"), schema(kind) + rows(database));
    }
  }

  static String dialect(Database kind) {
    return kind == Database.MARIADB ? "mysql" : kind.name().toLowerCase(Locale.ROOT);
  }

  private static List<String> paths() {
    List<String> paths = new ArrayList<>(List.of("/v1/limits", ENDED + "/proof"));
    for (String campaign : List.of(SALE, LIVE, ENDED)) {
      List.of("", "/claims", "/events", "/audit").forEach(part -> paths.add(campaign + part));
    }
    paths.addAll(List.of(LIVE + "/draws", ENDED + "/draws", LIVE + "/chances?user=ann"));
    return paths;
  }

  private static void sell(Client client) {
    client.put(SALE, NEW_SALE).is(201);
    String expired = claim(client, "expired");
    String late = claim(client, "late");
    Await.until(() -> client.get(late).at("/state").equals("expired"));
    client.get(expired).has("/state", "expired");
    client.post(late + "/confirm", "{'ifAvailable':true}").is(200);
    client.patch(SALE, "{'hold':'366d','reason':'盘点','actor':'ops'}").is(200);
    client.post(claim(client, "cancelled") + "/cancel", "").is(200);
    String refunded = claim(client, "refunded");
    client.post(refunded + "/confirm", "").is(200);
    client.post(refunded + "/cancel", "{'refund':true}").is(200);
    for (String item : List.of("a", "b")) {
      String body = "{'user':'鲍勃😀','item':'%s','quantity':%d,'reference':'order-17'}";
      Reply made =
          client.post(SALE + "/claims", item, body.formatted(item, item.equals("a") ? 2 : 1));
      client.post(SALE + "/claims/" + made.is(201).at("/id") + "/confirm", "").is(200);
    }
    client.post(SALE + "/items/a/adjustments", "restock", "{'delta':1}").is(201);
  }

  private static String claim(Client client, String user) {
    return SALE + "/claims/" + client.claim(SALE, user, "k").is(201).at("/id");
  }

  private static void draw(Client client, String campaign) {
    client.put(campaign, NEW_DRAW).is(201);
    client.post(campaign + "/chances", "gift", "{'user':'ann','count':2}").is(201);
    for (String spin : List.of("ann 1", "ann 2", "ann 3", "bo 1", "bo 2")) {
      String[] words = spin.split(" ", 2);
      client.post(campaign + "/draws", words[1], "{'user':'" + words[0] + "'}").is(201);
    }
  }

  private static String schema(Database kind) {
    String launcher = Release.sources().resolve("doorbuster").toString();
    return Programs.run(List.of(launcher, "schema", "--dialect", dialect(kind)))
            .replaceAll("(?m)^--.*\n|^\n", "")
            .replaceAll("\n +|\n(?=[)SW])", " ")
        + "\nDELETE FROM doorbuster_meta;\n";
  }

  private static String rows(TestDatabase database) throws SQLException {
    StringBuilder script = new StringBuilder();
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement();
        ResultSet tables =
            connection
                .getMetaData()
                .getTables(connection.getCatalog(), null, "doorbuster%", new String[] {"TABLE"})) {
      while (tables.next()) {
        String table = tables.getString("TABLE_NAME");
        try (ResultSet row = statement.executeQuery("SELECT * FROM " + table + " ORDER BY 1, 2")) {
          while (row.next()) {
            StringJoiner values = new StringJoiner(", ", " VALUES (", ");\n");
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
              values.add(literal(row.getObject(column)));
            }
            script.append("INSERT INTO ").append(table);
            script.append(database.kind() == Database.POSTGRESQL ? " OVERRIDING SYSTEM VALUE" : "");
            script.append(values);
          }
        }
      }
    }
    if (database.kind() == Database.POSTGRESQL) {
      long last = database.queryLong("SELECT last_value FROM doorbuster_campaign_campaign_no_seq");
      script.append("SELECT setval('doorbuster_campaign_campaign_no_seq', " + last + ");\n");
    }
    return script.toString();
  }

  private static String literal(Object value) throws SQLException {
    if (value instanceof Blob blob) {
      return literal(blob.getBytes(1, (int) blob.length()));
    }
    if (value instanceof byte[] bytes) {
      return literal(new String(bytes, UTF_8).replace("\\", "\\\\"));
    }
    return value instanceof String text
        ? "'" + text.replace("'", "''") + "'"
        : String.valueOf(value);
  }
}
