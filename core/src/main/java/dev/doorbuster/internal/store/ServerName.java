package dev.doorbuster.internal.store;

import dev.doorbuster.internal.sql.Dialect;

/** Tells one database server from another, and from its replicas. */
public final class ServerName {
  private ServerName() {}

  /** Returns an expression for the name of the server that runs the query. */
  public static String of(Dialect dialect) {
    return switch (dialect.name()) {
      case "mysql", "mariadb" -> "CONCAT_WS(':', @@hostname, @@port, @@server_id, DATABASE())";
      case "postgresql" ->
          "CONCAT(current_database(), ':', EXTRACT(EPOCH FROM pg_postmaster_start_time()))";
      // It has no replica, or it fails over behind its front ends and loses nothing.
      default -> "'one server'";
    };
  }
}
