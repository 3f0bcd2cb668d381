package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Backlog;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.EventFilter;
import dev.doorbuster.Note;
import dev.doorbuster.Receivers;
import dev.doorbuster.Receivers.Batch;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.internal.json.SubscriptionJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.LoggedChange;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.webhook.WebhookSender;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The subscriptions to events: webhooks, the library's handlers, and those that are pulled. */
public final class SubscriptionRoutes implements AutoCloseable {
  private static final String ONE = "/v1/subscriptions/{name}";
  private static final Batch NOTHING = new Batch(List.of(), null);

  private final Doorbuster doorbuster;
  private final Set<Runnable> waitEnders = ConcurrentHashMap.newKeySet();

  public SubscriptionRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.blocking(GET, "/v1/subscriptions", Access.VIEWER, call -> list());
    api.blocking(PUT, ONE, Access.SUBSCRIBE, this::put);
    api.async(
        POST,
        ONE + "/pull",
        Access.SUBSCRIBE,
        RouteTable.SMALL_BODY,
        this::pull,
        batch -> Response.json(RecordJson.batch(batch.events(), batch.receipt())));
    api.blocking(POST, ONE + "/ack", Access.SUBSCRIBE, this::acknowledge);
    api.blocking(POST, ONE + "/move", Access.ADMIN, this::move);
    api.blocking(DELETE, ONE, Access.ADMIN, this::remove);
  }

  private Response list() {
    List<Backlog> backlogs = doorbuster.subscriptions();
    return Response.json(
        200, json -> Json.array(json, "subscriptions", backlogs, SubscriptionJson::backlog));
  }

  private Response put(ApiCall call) {
    String name = call.param("name");
    JsonInput body = call.json("types", "campaigns", "reason", "actor");
    EventFilter filter = SubscriptionJson.filter(body);
    Note note = call.note(body);
    EventFilter earlier = doorbuster.receivers().put(name, filter);
    if (!filter.equals(earlier)) {
      String detail = new String(Json.object(json -> SubscriptionJson.filter(json, filter)), UTF_8);
      doorbuster.keys().record(LogAction.SUBSCRIPTION_SET, name, detail, note);
    }
    return Response.json(
        earlier == null ? 201 : 200,
        json -> {
          json.writeStringField("name", name);
          SubscriptionJson.filter(json, filter);
        });
  }

  private CompletableFuture<Batch> pull(ApiCall call) {
    Duration wait = Duration.ofMillis(call.json("waitMs").whole("waitMs", 0));
    CompletableFuture<Batch> pull = doorbuster.receivers().pull(call.param("name"), wait);
    Runnable endWait = () -> pull.complete(NOTHING);
    waitEnders.add(endWait);
    // A batch that went to a closed connection would keep its campaign waiting for 30 s.
    call.whenAbandoned(endWait);
    return pull.whenComplete((batch, failure) -> waitEnders.remove(endWait));
  }

  private Response acknowledge(ApiCall call) {
    String receipt = required("receipt", call.json("receipt").text("receipt"));
    doorbuster.receivers().acknowledge(call.param("name"), receipt);
    return Response.noContent();
  }

  private Response move(ApiCall call) {
    String name = call.param("name");
    JsonInput body = call.json("to", "reason", "actor");
    String to = required("to", body.text("to"));
    String receiver =
        to.equals(Receivers.PULL) || to.equals(Receivers.HANDLER)
            ? to
            : WebhookSender.receiver("to", to);
    new LoggedChange(LogAction.SUBSCRIPTION_MOVED, name, receiver, call.note(body))
        .make(doorbuster.keys(), () -> doorbuster.receivers().move(name, receiver));
    return Response.noContent();
  }

  private Response remove(ApiCall call) {
    String name = call.param("name");
    new LoggedChange(LogAction.SUBSCRIPTION_REMOVED, name, null, call.note())
        .run(doorbuster.keys(), () -> doorbuster.removeSubscription(name));
    return Response.noContent();
  }

  /** Answers the pulls that wait, so that they do not hold up the node's stop. */
  @Override
  public void close() {
    waitEnders.forEach(Runnable::run);
  }
}
