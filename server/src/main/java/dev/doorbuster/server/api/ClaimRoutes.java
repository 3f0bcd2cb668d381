package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.json.JsonInput;
import dev.doorbuster.server.json.RecordJson;
import dev.doorbuster.server.json.Values;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Claiming, confirming and cancelling, and reading the claims. */
public final class ClaimRoutes {
  private static final String CLAIMS = CampaignRoutes.CAMPAIGN + "/claims";
  private static final List<String> CLAIM_FIELDS = List.of("user", "item", "quantity", "reference");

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
        ClaimRoutes::confirmed);
    api.async(
        POST,
        CLAIMS + "/{claim}/cancel",
        Access.SUPPORT,
        RouteTable.BODY,
        this::cancel,
        ClaimRoutes::cancelled);
    api.blocking(GET, CLAIMS, Access.VIEWER, this::list);
    api.blocking(GET, CLAIMS + "/{claim}", Access.VIEWER, this::find);
  }

  private CompletionStage<ClaimResult> claim(ApiCall call) {
    JsonInput body = call.json().only(CLAIM_FIELDS);
    ClaimRequest request =
        ClaimRequest.of(
                body.user("user"), body.required("item", body.text("item")), call.idempotencyKey())
            .withQuantity(body.whole("quantity", 1))
            .withReference(body.textOrDigits("reference"))
            .withRole(call.caller().role());
    return doorbuster.sale(call.param("id")).claimAsync(request);
  }

  private Response claimed(ClaimResult result) {
    if (result instanceof Granted granted) {
      return Response.json(granted.repeated() ? 200 : 201, granted.claim(), RecordJson::claim);
    }
    Refused refused = (Refused) result;
    Claim lapsed = refused.claim();
    // A repeat gets the record as it now stands, also when it has expired or been cancelled.
    return lapsed != null
            && (refused.code() == Code.HOLD_EXPIRED || refused.code() == Code.CLAIM_CANCELLED)
        ? ok(lapsed)
        : refusals.answer(refused);
  }

  private CompletionStage<ClaimResult> confirm(ApiCall call) {
    JsonInput body = call.json().only("ifAvailable", "reason", "actor");
    return campaign(call)
        .confirmAsync(
            ConfirmRequest.of(call.param("claim"))
                .withIfAvailable(body.flag("ifAvailable"))
                .withNote(call.note(body)));
  }

  private static Response confirmed(ClaimResult result) {
    return result instanceof Granted granted ? ok(granted.claim()) : Problems.of((Refused) result);
  }

  private CompletionStage<CancelResult> cancel(ApiCall call) {
    JsonInput body = call.json().only("refund", "reason", "actor");
    return campaign(call)
        .cancelAsync(
            CancelRequest.of(call.param("claim"))
                .withRefund(body.flag("refund"))
                .withNote(call.note(body)));
  }

  private static Response cancelled(CancelResult result) {
    return result instanceof Cancelled cancelled
        ? ok(cancelled.claim())
        : Problems.of((Refused) result);
  }

  private Response list(ApiCall call) {
    Params params = call.query("user", "key", "state", "after", "limit");
    String state = params.text("state");
    Query query =
        params
            .page()
            .withUser(params.exact("user"))
            .withKey(params.exact("key"))
            .withState(
                state == null ? null : Values.choice(state, ClaimState.class).orThrow("state"));
    return Response.page("claims", campaign(call).claims(query), RecordJson::claim);
  }

  private Response find(ApiCall call) {
    String id = call.param("claim");
    return campaign(call)
        .findClaim(id)
        .map(ClaimRoutes::ok)
        .orElseGet(
            () -> Problems.of(Code.NOT_FOUND, "the campaign has no claim " + Json.quote(id)));
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }

  private static Response ok(Claim claim) {
    return Response.json(200, claim, RecordJson::claim);
  }
}
