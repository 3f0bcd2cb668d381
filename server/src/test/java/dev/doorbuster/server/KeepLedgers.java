package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.server.KeptCampaigns.Part;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Writes the ledgers that {@link KeptLedgerTest} opens, and keeps the answers beside them: a new
 * one, and one that the release before began. It runs only by name, with {@code -Drelease=VERSION
 * -Dprevious=VERSION}, and with {@code -DreleasePath=CLASS_PATH} if the release is not this tree.
 */
class KeepLedgers {
  private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);
  private static final String CLASS_PATH =
      System.getProperty("releasePath", NodeProcess.classpath());

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void keep(Database kind) throws Exception {
    String release = requireNonNull(System.getProperty("release"), "-Drelease");
    String previous = requireNonNull(System.getProperty("previous"), "-Dprevious");
    try (TestDatabase database = kind.fresh()) {
      keep(new KeptLedger(release, kind), database, part -> true);
    }
    try (TestDatabase database = kind.fresh()) {
      KeptLedger begun = new KeptLedger(previous, kind);
      KeptLedger.run(database, begun.read(KeptLedger.SQL));
      keep(new KeptLedger(previous + "-" + release, kind), database, p -> !begun.has(p.since()));
    }
  }

  private static void keep(KeptLedger kept, TestDatabase database, Predicate<Part> wanted)
      throws Exception {
    ObjectNode secrets = write(database, KeptCampaigns.PARTS.stream().filter(wanted).toList());
    kept.write(KeptLedger.SQL, schema(kept) + rows(database));
    StringBuilder answers = new StringBuilder(secrets + "\n");
    try (NodeProcess node = NodeProcess.startFrom(CLASS_PATH, database.flags())) {
      Client client = Client.of(node);
      for (String path : paths(client)) {
        Reply reply = client.get(path);
        if (reply.status() == 200) {
          ObjectNode answer = JsonNodeFactory.instance.objectNode().put("path", path);
          reply.text().lines().map(Reply::parse).forEach(answer.withArray("lines")::add);
          answer.findParents("ageMs").forEach(lag -> ((ObjectNode) lag).remove("ageMs"));
          answers.append(answer).append('\n');
        }
      }
    }
    kept.write(KeptLedger.ANSWERS, answers.toString());
  }

  /** Leaves the webhook one event behind, and returns the secrets of the keys. */
  private static ObjectNode write(TestDatabase database, List<Part> parts) throws IOException {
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
    String[] flags = database.flags("--webhook-url", hook, "--webhook-secret", SECRET);
    try (NodeProcess node = NodeProcess.startFrom(CLASS_PATH, flags)) {
      Client client = Client.of(node);
      parts.forEach(part -> part.write().accept(new KeptCampaigns(client)));
      ObjectNode secrets = JsonNodeFactory.instance.objectNode();
      String scope = ",'campaigns':['sale'],'expiresAt':'2999-01-01T00:00:00Z'";
      secrets.put("saleKey", client.key("support", scope));
      Reply revoked = client.post("/v1/keys", "{'name':'revoked','role':'admin'}").is(201);
      secrets.put("revokedKey", revoked.at("/secret"));
      client.delete("/v1/keys/revoked").is(204);
      Await.until(() -> client.get("/v1/subscriptions").at("/subscriptions/0/events").equals("0"));
      receiver.stop(0);
      client.patch(KeptCampaigns.SALE + "/items/b", "{'name':'Case'}").is(200);
      node.terminate();
      return secrets;
    }
  }

  /** The log comes before the downloads, which add to it. */
  private static List<String> paths(Client client) {
    List<String> paths =
        new ArrayList<>(
            List.of("/v1/log", "/v1/keys", "/v1/limits", "/v1/subscriptions", "/v1/campaigns"));
    Set<String> users = new TreeSet<>();
    for (String id : client.get("/v1/campaigns").each("campaigns", "id")) {
      String campaign = "/v1/campaigns/" + id;
      for (String part : List.of("", "/audit", "/proof", "/export?format=jsonl")) {
        paths.add(campaign + part);
      }
      for (String list : List.of("claims", "entries", "draws")) {
        paths.add(campaign + "/" + list);
        for (JsonNode row : client.get(campaign + "/" + list).json().path(list)) {
          String user = URLEncoder.encode(row.get("user").asText(), UTF_8);
          users.add("/v1/users/" + user);
          if (list.equals("draws")) {
            paths.add(campaign + "/chances?user=" + user);
          } else if (list.equals("entries")) {
            paths.add(campaign + "/entries/" + row.get("id").asText());
          } else if (row.hasNonNull("basket")) {
            paths.add(campaign + "/baskets/" + row.get("basket").asText());
          }
        }
      }
      // Short pages begin and end inside the rows that events share.
      for (String after = "0"; after != null; ) {
        String page = campaign + "/events?limit=3&after=" + after;
        paths.add(page);
        after = client.get(page).each("events", "seq").stream().reduce((a, b) -> b).orElse(null);
      }
    }
    paths.addAll(users);
    return paths.stream().distinct().toList();
  }

  private static String schema(KeptLedger kept) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Programs.run(
                List.of(
                    java,
                    "-cp",
                    CLASS_PATH,
                    Main.class.getName(),
                    "schema",
                    "--dialect",
                    kept.dialect()))
            .replaceAll("(?m)^--.*\n|^\n", "")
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
