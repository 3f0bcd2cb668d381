package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelResult;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Claiming, what can happen to a claim afterwards, and reading the claims. */
public final class ClaimRoutes {
  private static final String CLAIMS = CampaignRoutes.CAMPAIGN + "/claims";
  private static final String[] CLAIM_FIELDS = {
    "user", "item", "quantity", "reference", "identities", "pass", "tier"
  };

  private static final Json.Writer<Claim> FOR_APPS = RecordJson.withCodes(RecordJson::claim);

  private final Doorbuster doorbuster;
  private final RefusalCache refusals = new RefusalCache();

  public ClaimRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.async(POST, CLAIMS, Access.APP, RouteTable.SMALL_BODY, this::claim, this::claimed);
    api.async(
        POST,
        CLAIMS + "/{claim}/confirm",
        Access.APP,
        RouteTable.BODY,
        this::confirm,
        result -> changed(result, FOR_APPS));
    api.async(
        POST,
        CLAIMS + "/{claim}/cancel",
        Access.SUPPORT,
        RouteTable.BODY,
        call -> cancel(call).thenApply(result -> cancelled(call, result)),
        Function.identity());
    api.async(
        POST,
        CLAIMS + "/{claim}/extend",
        Access.SUPPORT,
        RouteTable.BODY,
        this::extend,
        result -> changed(result, RecordJson::claim));
    api.async(
        POST,
        CLAIMS + "/{claim}/refunds",
        Access.SUPPORT,
        RouteTable.BODY,
        call -> refund(call).thenApply(result -> refunded(call, result)),
        Function.identity());
    api.blocking(GET, CLAIMS, Access.VIEWER, this::list);
    api.blocking(GET, CLAIMS + "/{claim}", Access.VIEWER, this::find);
    api.acrossCampaigns("/v1/users/{user}", this::findUser);
  }

  private CompletionStage<ClaimResult> claim(ApiCall call) {
    return doorbuster
        .sale(call.param("id"))
        .claimAsync(Requests.claim(call, call.json(CLAIM_FIELDS)));
  }

  private Response claimed(ClaimResult result) {
    if (result instanceof Granted granted) {
      return Response.made(granted.repeated(), granted.claim(), FOR_APPS);
    }
    Refused refused = (Refused) result;
    Claim lapsed = refused.claim();
    // A repeat gets the record as it now stands, also when it has expired or been cancelled.
    return lapsed != null
            && (refused.code() == Code.HOLD_EXPIRED || refused.code() == Code.CLAIM_CANCELLED)
        ? Response.json(200, lapsed, FOR_APPS)
        : refusals.answer(refused);
  }

  private CompletionStage<ClaimResult> confirm(ApiCall call) {
    return campaign(call).confirmAsync(Requests.confirm(call, "claim"));
  }

  private CompletionStage<ClaimResult> extend(ApiCall call) {
    JsonInput body = call.json("hold", "reason", "actor");
    return campaign(call)
        .extendAsync(call.param("claim"), required("hold", body.duration("hold")), call.note(body));
  }

  private static Response changed(ClaimResult result, Json.Writer<Claim> writer) {
    return result instanceof Granted granted
        ? Response.json(200, granted.claim(), writer).repeated(granted.repeated())
        : Problems.of((Refused) result);
  }

  private CompletionStage<RefundResult> refund(ApiCall call) {
    JsonInput body = call.json("quantity", "restock", "reason", "actor");
    Refund refund =
        new Refund(required("quantity", body.whole("quantity")), body.flag("restock", true));
    return campaign(call)
        .refundAsync(call.param("claim"), refund, call.idempotencyKey(), call.note(body));
  }

  private static Response refunded(ApiCall call, RefundResult result) {
    return result instanceof Refunded refunded
        ? Response.made(refunded.repeated(), refunded.claim(), call.shown(RecordJson::claim))
        : Problems.of((Refused) result);
  }

  private CompletionStage<CancelResult> cancel(ApiCall call) {
    return campaign(call).cancelAsync(Requests.cancel(call, "claim"));
  }

  private static Response cancelled(ApiCall call, CancelResult result) {
    return result instanceof Cancelled cancelled
        ? ok(call, cancelled.claim()).repeated(cancelled.repeated())
        : Problems.of((Refused) result);
  }

  private Response list(ApiCall call) {
    Params params =
        call.query("user", "key", "reference", "order", "item", "state", "after", "limit");
    Query query =
        params
            .page()
            .withUser(params.exact("user"))
            .withKey(params.exact("key"))
            .withReference(params.exact("reference"))
            .withOrder(params.exact("order"))
            .withItem(params.exact("item"))
            .withState(params.choice("state", ClaimState.class));
    return Response.page("claims", campaign(call).claims(query), call.shown(RecordJson::claim));
  }

  private Response find(ApiCall call) {
    String id = call.param("claim");
    return campaign(call)
        .findClaim(id)
        .map(claim -> ok(call, claim))
        .orElseGet(
            () -> Problems.of(Code.NOT_FOUND, "the campaign has no claim " + Json.quote(id)));
  }

  private Response findUser(ApiCall call) {
    Query query = call.query("after", "limit").page().withCampaigns(call.caller().campaigns());
    return Response.json(
        200, doorbuster.user(call.param("user"), query), call.shown(RecordJson::user));
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }

  private static Response ok(ApiCall call, Claim claim) {
    return Response.json(200, claim, call.shown(RecordJson::claim));
  }
}
