package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.GET;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Status;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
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
    api.blocking(GET, "/openapi.json", Access.ANYONE, call -> OpenApi.DOCUMENT);
    api.blocking(
        GET,
        "/metrics",
        Access.VIEWER,
        call -> Response.of(200, PROMETHEUS_TEXT, meters.scrape().getBytes(UTF_8)));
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
    return ready
        ? Response.json(200, parts)
        : Problems.of(Code.UNAVAILABLE, "the ledger does not answer, or takes no writes", parts);
  }
}
