package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Status;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** What a node says about itself: health, metrics and the API's description. */
public final class NodeRoutes {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final Doorbuster doorbuster;
  private final PrometheusMeterRegistry meters;
  private final BooleanSupplier rehearsing;

  public NodeRoutes(
      Doorbuster doorbuster, PrometheusMeterRegistry meters, BooleanSupplier rehearsing) {
    this.rehearsing = rehearsing;
    this.doorbuster = doorbuster;
    this.meters = meters;
  }

  public void addTo(RouteTable api) {
    Response up = Response.json(200, json -> json.writeStringField("status", "up"));
    api.instant("/healthz", Access.ANYONE, () -> up);
    api.instant("/readyz", Access.ANYONE, this::readiness);
    api.blocking(
        GET,
        "/v1/ledger",
        Access.VIEWER,
        call -> {
          call.query();
          return ledger();
        });
    api.blocking(
        POST,
        "/v1/ledger/give-up",
        Access.ADMIN,
        call -> {
          doorbuster.giveUp(call.note());
          return ledger();
        });
    api.blocking(GET, "/openapi.json", Access.ANYONE, call -> OpenApi.DOCUMENT);
    api.blocking(
        GET,
        "/metrics",
        Access.VIEWER,
        call -> Response.of(200, PROMETHEUS_TEXT, meters.scrape().getBytes(UTF_8)));
  }

  private Response ledger() {
    Status status = doorbuster.status();
    return Response.json(
        200,
        json -> {
          json.writeStringField("state", Json.word(status.ledger()));
          json.writeObjectField("synchronous", status.synchronous());
          Json.array(json, "nodes", status.nodes(), NodeRoutes::node);
          Json.array(json, "incidents", status.incidents(), NodeRoutes::incident);
        });
  }

  private static void node(JsonGenerator json, LedgerStatus.Node node) throws IOException {
    json.writeStringField("name", node.name());
    Json.time(json, "lastSeenAt", node.lastSeenAt());
    json.writeBooleanField("reported", node.reported());
  }

  private static void incident(JsonGenerator json, LedgerStatus.Incident incident)
      throws IOException {
    json.writeStringField("cause", Json.word(incident.cause()));
    Json.time(json, "at", incident.at());
    Json.time(json, "endedAt", incident.endedAt());
    json.writeFieldName("givenUp");
    json.writeArray(incident.givenUp().toArray(String[]::new), 0, incident.givenUp().size());
    json.writeNumberField("changesPutBack", incident.changesPutBack());
    json.writeNumberField("campaignsWithGaps", incident.campaignsWithGaps());
  }

  /** A node without Redis is ready: it sells through the ledger alone. */
  private Response readiness() {
    Status status = doorbuster.status();
    boolean ready = status.ledgerUp();
    Json.Members parts =
        json -> {
          json.writeStringField("ledger", ready ? "up" : "down");
          json.writeStringField("redis", Json.word(status.redis()));
        };
    if (rehearsing.getAsBoolean()) {
      return Problems.of(Code.UNAVAILABLE, "the node is rehearsing, for up to 10 s", parts);
    }
    DoorbusterException fault = status.fault();
    if (!ready && fault != null) {
      return Problems.of(Code.UNAVAILABLE, String.valueOf(fault.getMessage()), parts);
    }
    return ready
        ? Response.json(200, parts)
        : Problems.of(Code.UNAVAILABLE, "the ledger does not answer, or takes no writes", parts);
  }
}
