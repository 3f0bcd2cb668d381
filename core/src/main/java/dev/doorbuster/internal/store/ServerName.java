package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.sql.Dialect;
import java.util.HexFormat;
import java.util.List;

/** Tells one database server from another, and from its replicas. */
public final class ServerName {
  private static final String MYSQL_SERVER = "CONCAT_WS(':', @@hostname, @@port, @@server_id, ";

  private ServerName() {}

  /** Returns an expression for the name of the server that runs the query. */
  public static String of(Dialect dialect) {
    return switch (dialect.name()) {
      case "mysql", "mariadb" -> MYSQL_SERVER + "DATABASE())";
      case "postgresql" ->
          "CONCAT(current_database(), ':', EXTRACT(EPOCH FROM pg_postmaster_start_time()))";
      // It has no replica, or it fails over behind its front ends and loses nothing.
      default -> "'one server'";
    };
  }

  /**
   * SQL filters such as Druid's bar PostgreSQL's name from a condition, and no shard can be asked.
   */
  public static boolean canGuard(Dialect dialect) {
    return !dialect.spread() && List.of("mysql", "mariadb", "sqlite").contains(dialect.name());
  }

  /** Returns a condition: a connection is still with the server that it was found to reach. */
  public static String isStill(Dialect dialect, String name) {
    // Those filters bar DATABASE() too, but it does not change under a connection.
    String start = dialect.name().equals("sqlite") ? of(dialect) : MYSQL_SERVER + "'')";
    return "INSTR('"
        + HexFormat.of().withUpperCase().formatHex(name.getBytes(UTF_8))
        + "', HEX("
        + start
        + ")) = 1";
  }
}
