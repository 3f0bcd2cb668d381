package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Backlog;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.LoggedChange;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.io.IOException;
import java.util.List;

/** The subscriptions to events, the webhook's among them. */
public final class SubscriptionRoutes {

  private final Doorbuster doorbuster;

  public SubscriptionRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.blocking(GET, "/v1/subscriptions", Access.VIEWER, call -> list());
    api.blocking(DELETE, "/v1/subscriptions/{name}", Access.ADMIN, this::remove);
  }

  private Response list() {
    List<Backlog> backlogs = doorbuster.subscriptions();
    return Response.json(
        200, json -> Json.array(json, "subscriptions", backlogs, SubscriptionRoutes::write));
  }

  private Response remove(ApiCall call) {
    String name = call.param("name");
    new LoggedChange(LogAction.SUBSCRIPTION_REMOVED, name, null, call.note())
        .run(doorbuster.keys(), () -> doorbuster.removeSubscription(name));
    return Response.noContent();
  }

  private static void write(JsonGenerator json, Backlog backlog) throws IOException {
    json.writeStringField("name", backlog.subscription());
    json.writeBooleanField("attended", backlog.attended());
    json.writeNumberField("events", backlog.events());
    json.writeNumberField("ageMs", backlog.age().toMillis());
    json.writeStringField("campaign", backlog.campaign());
    json.writeStringField("lastError", backlog.lastError());
    Json.time(json, "lastErrorAt", backlog.lastErrorAt());
  }
}
