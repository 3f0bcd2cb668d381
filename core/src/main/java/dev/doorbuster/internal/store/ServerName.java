package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.sql.Dialect;
import java.util.HexFormat;
import java.util.List;

/** Tells one database server from another, and from its replicas. */
public final class ServerName {
  /** The name of a database that has no replica, or fails over by itself and loses nothing. */
  public static final String ONLY = "one server";

  private static final String MYSQL_SERVER = "CONCAT_WS(':', @@hostname, @@port, @@server_id, ";

  private ServerName() {}

  /** Returns an expression for the name of the server that runs the query. A restart changes it. */
  public static String of(Dialect dialect) {
    return switch (dialect.name()) {
      // Above its last 24 bits, that id has the second of the start.
      case "mysql", "mariadb" -> MYSQL_SERVER + "DATABASE(), FLOOR(UUID_SHORT() / 16777216))";
      case "postgresql" ->
          "CONCAT(current_database(), ':', pg_is_in_recovery(), ':', EXTRACT(EPOCH FROM pg_postmaster_start_time()))";
      default -> "'" + ONLY + "'";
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
    // Those filters bar DATABASE() too, but the rest does not change under a connection.
    String start = dialect.name().equals("sqlite") ? of(dialect) : MYSQL_SERVER + "'')";
    return "INSTR('"
        + HexFormat.of().withUpperCase().formatHex(name.getBytes(UTF_8))
        + "', HEX("
        + start
        + ")) = 1";
  }
}
