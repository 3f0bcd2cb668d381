package dev.doorbuster.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Real servers of MySQL or MariaDB, each with one shard of a ledger behind ShardingSphere-JDBC. */
public final class ShardServers implements AutoCloseable {
  private final List<DatabaseServer> servers;
  private final List<TestDatabase> shards;

  private ShardServers(List<DatabaseServer> servers, String schema) {
    this.servers = servers;
    shards = servers.stream().map(DatabaseServer::fresh).toList();
    Path script = Scratch.write(Scratch.folder("schema").resolve("schema.sql"), schema);
    shards.forEach(shard -> shard.load(script));
  }

  /** Starts the servers, and runs the printed SQL on each. */
  public static ShardServers start(Database kind, int count, String schema) {
    return on(Stream.generate(() -> DatabaseServer.start(kind)).limit(count).toList(), schema);
  }

  /** Like {@link #start}, on servers that run already. Its close stops them. */
  public static ShardServers on(List<DatabaseServer> servers, String schema) {
    return new ShardServers(servers, schema);
  }

  /** Skips a test whose own JVM needs the engine and lacks it. */
  public static void requireEngine() {
    try {
      Class.forName("org.apache.shardingsphere.driver.ShardingSphereDriver");
    } catch (ClassNotFoundException e) {
      throw new TestAbortedException("ShardingSphere-JDBC is left out by -DserverOnly", e);
    }
  }

  /** Returns a folder with the engine's jars, fetched as the manual says. */
  public static Path jars() {
    Path project = Programs.projectRoot().resolve("packaging/shardingsphere");
    String maven = Programs.projectRoot().resolve("mvnw").toString();
    Programs.run(List.of(maven, "-q", "-B", "-f", project.toString()));
    return project.resolve("target/dependency");
  }

  public DatabaseServer server(int shard) {
    return servers.get(shard);
  }

  /** Returns one shard, reached without the engine. */
  public TestDatabase shard(int shard) {
    return shards.get(shard);
  }

  /** Fills in a printed rule file, and returns the whole ledger as the engine shows it. */
  public TestDatabase ledger(String rules) {
    return ledger(rules, shards);
  }

  /** Like {@link #ledger(String)}, on databases that have the tables. */
  public static TestDatabase ledger(String rules, List<TestDatabase> shards) {
    String filled =
        rules.replace("USER", Installation.USER).replace("PASSWORD", Installation.PASSWORD);
    for (int i = 0; i < shards.size(); i++) {
      String place = Ports.HOST + ":" + shards.get(i).port() + "/" + shards.get(i).name();
      filled =
          filled.replace("HOST_" + i + "/doorbuster?", place + "?allowPublicKeyRetrieval=true&");
    }
    Path file = Scratch.write(Scratch.folder("rules").resolve("rules.yaml"), filled);
    return new UrlDatabase(shards.get(0).kind(), "jdbc:shardingsphere:absolutepath:" + file);
  }

  @Override
  public void close() {
    shards.forEach(TestDatabase::close);
    servers.forEach(DatabaseServer::close);
  }
}
