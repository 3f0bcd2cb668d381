package dev.doorbuster.server.node;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.http.Tokens;
import org.jspecify.annotations.Nullable;

/** Chooses a node's three tokens. */
final class NodeTokens {
  private final DataFolder data;
  private final boolean shared;

  private NodeTokens(DataFolder data, boolean shared) {
    this.data = data;
    this.shared = shared;
  }

  /**
   * Returns null if they are turned off.
   *
   * @param shared whether other nodes may serve the ledger, and would not know a generated token
   */
  static @Nullable Tokens of(NodeOptions options, boolean shared) {
    if (options.noTokens) {
      return null;
    }
    if (shared
        && options.adminToken == null
        && options.appToken == null
        && options.viewerToken == null) {
      throw DoorbusterException.invalid(
          "--db",
          "needs tokens that every node shares: set --admin-token and --app-token (make each with"
              + " `openssl rand -hex 32`), or --no-tokens to use keys alone");
    }
    NodeTokens tokens = new NodeTokens(new DataFolder(options.engine.data), shared);
    return new Tokens(
        tokens.token("admin", options.adminToken),
        tokens.token("app", options.appToken),
        tokens.token("viewer", options.viewerToken));
  }

  private String token(String role, @Nullable String given) {
    if (given != null || !shared) {
      return data.token(role, given);
    }
    if (data.hasToken(role)) {
      throw DoorbusterException.invalid(
          "--" + role + "-token",
          "is not set, and with --db the one in %s does not count: give it to every node, or delete that file",
          data.tokenFile(role));
    }
    // Nobody is told this one, so the role has no token on any node.
    return DataFolder.newToken();
  }
}
