package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.KeyJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;

/** Making, listing and revoking keys, and reading the log. */
public final class KeyRoutes {
  private final AccessKeys keys;

  public KeyRoutes(AccessKeys keys) {
    this.keys = keys;
  }

  public void addTo(RouteTable api) {
    api.blocking(POST, "/v1/keys", Access.ADMIN, this::create);
    api.blocking(GET, "/v1/keys", Access.ADMIN, this::list);
    api.blocking(DELETE, "/v1/keys/{name}", Access.ADMIN, this::revoke);
    api.blocking(GET, "/v1/log", Access.ADMIN, this::log);
  }

  private Response create(ApiCall call) {
    JsonInput body = call.json();
    return Response.json(201, keys.create(KeyJson.read(body), call.note(body)), KeyJson::issued)
        .withHeader("Cache-Control", "no-store");
  }

  private Response list(ApiCall call) {
    return Response.page("keys", keys.list(call.query("after", "limit").page()), KeyJson::key);
  }

  private Response revoke(ApiCall call) {
    keys.revoke(call.param("name"), call.note());
    return Response.noContent();
  }

  private Response log(ApiCall call) {
    return Response.page(
        "entries", keys.log(call.query("after", "limit").page()), KeyJson::logEntry);
  }
}
