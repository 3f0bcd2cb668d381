package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Code;
import dev.doorbuster.Note;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.PolicyJson;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.LoggedChange;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;

/** Rate-limit policies, and the calls that they limit. */
public final class LimitRoutes {
  private static final String POLICY = "/v1/limits/{policy}";
  private static final String[] ACQUIRE_FIELDS = {"key", "cost"};

  private final RateLimits limits;
  private final AccessKeys log;

  public LimitRoutes(RateLimits limits, AccessKeys log) {
    this.log = log;
    this.limits = limits;
  }

  public void addTo(RouteTable api) {
    api.async(
        POST,
        POLICY + "/acquire",
        Access.APP,
        RouteTable.SMALL_BODY,
        this::acquire,
        LimitRoutes::acquired);
    api.blocking(GET, "/v1/limits", Access.VIEWER, call -> list());
    api.blocking(PUT, POLICY, Access.ADMIN, this::put);
    api.blocking(GET, POLICY, Access.VIEWER, this::get);
    api.blocking(DELETE, POLICY, Access.ADMIN, this::delete);
    api.blocking(GET, POLICY + "/keys/{key}", Access.VIEWER, this::peek);
    api.blocking(DELETE, POLICY + "/keys/{key}", Access.APP, this::reset);
  }

  private CompletionStage<Decision> acquire(ApiCall call) {
    JsonInput body = call.json(ACQUIRE_FIELDS);
    return limiter(call).acquireAsync(body.user("key"), body.whole("cost", 1));
  }

  private static Response acquired(Decision decision) {
    if (decision.allowed()) {
      return ok(decision);
    }
    return withHeaders(
        Problems.rateLimited(
            "the rule " + Json.quote(decision.rule()) + " has too little left for this key",
            decision.retryAfter(),
            json -> write(json, decision)),
        decision);
  }

  private Response list() {
    List<Policy> policies = limits.list();
    return Response.json(
        200, json -> Json.array(json, "policies", policies, PolicyJson::writePolicy));
  }

  private Response put(ApiCall call) {
    JsonInput body = call.json();
    Policy policy = PolicyJson.readPolicy(call.param("policy"), body);
    Note note = call.note(body);
    AtomicBoolean created = new AtomicBoolean();
    new LoggedChange(LogAction.POLICY_SET, policy.id(), PolicyJson.text(policy), note)
        .run(log, () -> created.set(limits.put(policy)));
    return Response.json(created.get() ? 201 : 200, policy, PolicyJson::writePolicy);
  }

  private Response get(ApiCall call) {
    String id = call.param("policy");
    return limits
        .get(id)
        .map(policy -> Response.json(200, policy, PolicyJson::writePolicy))
        .orElseGet(() -> missing(id));
  }

  private Response delete(ApiCall call) {
    String id = call.param("policy");
    boolean found =
        new LoggedChange(LogAction.POLICY_DELETED, id, null, call.note())
            .make(log, () -> limits.delete(id));
    return found ? Response.noContent() : missing(id);
  }

  private Response peek(ApiCall call) {
    Decision tightest = limiter(call).peek(call.param("key"));
    List<Decision> each = limiter(call).peekEach(call.param("key"));
    return withHeaders(
        Response.json(
            200,
            json -> {
              writeWhole(json, tightest);
              Json.array(json, "rules", each, LimitRoutes::writeWhole);
            }),
        tightest);
  }

  private Response reset(ApiCall call) {
    Note note = call.note();
    limiter(call).reset(call.param("key"));
    log.record(LogAction.LIMIT_RESET, call.param("policy"), call.param("key"), note);
    return Response.noContent();
  }

  private Limiter limiter(ApiCall call) {
    return limits.limiter(call.param("policy"));
  }

  private static Response missing(String id) {
    return Problems.of(Code.NOT_FOUND, "there is no policy " + Json.quote(id));
  }

  private static Response ok(Decision decision) {
    return withHeaders(Response.json(200, decision, LimitRoutes::write), decision);
  }

  /** A bucket with a burst can hold more than its limit, which clients of these headers reject. */
  private static Response withHeaders(Response answer, Decision decision) {
    return answer
        .withHeader("X-RateLimit-Reset", (decision.resetAfter().toMillis() + 999) / 1000)
        .withHeader("X-RateLimit-Remaining", Math.min(decision.remaining(), decision.limit()))
        .withHeader("X-RateLimit-Limit", decision.limit());
  }

  private static void writeWhole(JsonGenerator json, Decision decision) throws IOException {
    write(json, decision);
    json.writeNumberField("limit", decision.limit());
    json.writeNumberField("retryAfterMs", decision.retryAfter().toMillis());
  }

  private static void write(JsonGenerator json, Decision decision) throws IOException {
    json.writeBooleanField("allowed", decision.allowed());
    json.writeStringField("rule", decision.rule());
    json.writeNumberField("remaining", decision.remaining());
    json.writeNumberField("resetAfterMs", decision.resetAfter().toMillis());
    json.writeBooleanField("degraded", decision.degraded());
    if (decision.shadowRefused()) {
      json.writeBooleanField("shadowRefused", true);
    }
  }
}
