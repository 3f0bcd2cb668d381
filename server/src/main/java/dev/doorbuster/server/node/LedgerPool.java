package dev.doorbuster.server.node;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens the pool for the ledger, with the time-outs and safeguards that drivers leave off. */
final class LedgerPool {
  /** What the engine can use at once: its four ledger threads, and seven for all else. */
  private static final int CONNECTIONS_MIN = 11;

  private static final int CONNECTIONS_IDLE = 6;
  private static final int CONNECT_SECONDS = 5;
  private static final int BORROW_MILLIS = 2_000;
  private static final int SQLITE_BUSY_MILLIS = 3_000;

  /** Only a backstop, with room for an audit: the engine sets short ones for its transactions. */
  private static final int SOCKET_SECONDS = 600;

  private static final String SHARDINGSPHERE = "jdbc:shardingsphere:";

  private LedgerPool() {}

  /** Connects once first, so that a wrong URL or password is one line and not a retry loop. */
  static HikariDataSource open(EngineOptions options, @Nullable MeterRegistry meters) {
    if (options.dbConnections < CONNECTIONS_MIN) {
      throw DoorbusterException.invalid(
          "--db-connections",
          options.dbConnections + " is too few: the engine needs " + CONNECTIONS_MIN);
    }
    String url = options.db;
    if (url == null) {
      // Each node of a fleet would sell the whole stock, from a ledger of its own.
      if (options.dbUser != null || options.dbPassword != null) {
        throw DoorbusterException.invalid(
            "--db", "is missing, though the database's user or password is given");
      }
      new DataFolder(options.data).create();
      // As a URI, so that a question mark in the folder's name is not read as options.
      url = "jdbc:sqlite:" + options.sqliteFile().toUri();
    }
    Properties properties = driverProperties(url);
    if (options.dbUser != null) {
      properties.setProperty("user", options.dbUser);
    }
    if (options.dbPassword != null) {
      properties.setProperty("password", options.dbPassword);
    }
    String driverUrl = url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    probe(url, driverUrl, properties);

    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("ledger");
    pool.setJdbcUrl(driverUrl);
    pool.setDataSourceProperties(properties);
    pool.setMaximumPoolSize(options.dbConnections);
    pool.setMinimumIdle(CONNECTIONS_IDLE);
    pool.setConnectionTimeout(BORROW_MILLIS);
    pool.setValidationTimeout(BORROW_MILLIS / 2);
    if (!url.startsWith("jdbc:sqlite:")) {
      pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    }
    if (meters != null) {
      pool.setMetricRegistry(meters);
    }
    return pool;
  }

  /** Returns defaults: an option in the URL takes precedence. */
  private static Properties driverProperties(String url) {
    Properties properties = new Properties();
    if (url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:")) {
      properties.setProperty("connectTimeout", "" + CONNECT_SECONDS * 1000);
      properties.setProperty("socketTimeout", "" + SOCKET_SECONDS * 1000);
      // Or whoever poses as the database could ask for any of this machine's files.
      properties.setProperty("allowLocalInfile", "false");
      // MySQL's first login needs TLS or the server's key. On loopback nobody can swap that key.
      if (url.matches("jdbc:\\w+://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?/.*")) {
        properties.setProperty("allowPublicKeyRetrieval", "true");
      }
    } else if (url.startsWith("jdbc:postgresql:")) {
      properties.setProperty("connectTimeout", "" + CONNECT_SECONDS);
      properties.setProperty("loginTimeout", "" + CONNECT_SECONDS);
      properties.setProperty("socketTimeout", "" + SOCKET_SECONDS);
      properties.setProperty("tcpKeepAlive", "true");
      properties.setProperty("ApplicationName", "doorbuster");
    } else if (url.startsWith("jdbc:sqlite:")) {
      if (url.equals("jdbc:sqlite:") || url.contains(":memory:") || url.contains("mode=memory")) {
        throw DoorbusterException.invalid(
            "--db", "must name a file: a ledger in memory would lose its grants");
      }
      properties.setProperty("journal_mode", "WAL");
      properties.setProperty("synchronous", "FULL");
      properties.setProperty("busy_timeout", "" + SQLITE_BUSY_MILLIS);
    } else if (url.startsWith(SHARDINGSPHERE)) {
      return properties; // Its rule file has each server's settings.
    } else {
      throw DoorbusterException.invalid(
          "--db",
          Json.quote(withoutSecrets(url))
              + " must start with jdbc:mysql:, jdbc:mariadb: or jdbc:postgresql:");
    }
    if (!url.startsWith("jdbc:sqlite:") && url.matches("[^?]*@.*")) {
      throw DoorbusterException.invalid(
          "--db", "cannot hold user:password@; use --db-user and --db-password");
    }
    return properties;
  }

  private static void probe(String url, String driverUrl, Properties properties) {
    try {
      DriverManager.getConnection(driverUrl, (Properties) properties.clone()).close();
    } catch (SQLException | RuntimeException e) {
      String why = String.valueOf(e.getMessage()).replace(driverUrl, withoutSecrets(url));
      if (why.contains("RSA public key")) {
        why =
            "MySQL's login needs TLS: add ?sslMode=verify-full to --db, or ?sslMode=trust for a certificate that nobody signed";
      } else if (why.contains("No suitable driver") && url.startsWith(SHARDINGSPHERE)) {
        why = "put ShardingSphere-JDBC's jars into the folder that DOORBUSTER_JARS names";
      }
      throw new DoorbusterException(
          Code.UNAVAILABLE,
          "cannot connect to the ledger at " + withoutSecrets(url) + ": " + why,
          e);
    }
  }

  private static String withoutSecrets(String url) {
    return url.replaceFirst("//.*@", "//").replaceFirst("[?;].*", "");
  }
}
