package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.http.SharedWork;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Claiming several items at once, and changing all of those claims together. */
public final class BasketRoutes {
  private static final String BASKETS = CampaignRoutes.CAMPAIGN + "/baskets";

  /** Room for 50 lines whose ids are as long as can be, and written as escapes. */
  private static final int BODY_BYTES_MAX = 32 << 10;

  private final Doorbuster doorbuster;
  private final SharedWork reads;

  public BasketRoutes(Doorbuster doorbuster, Executor workers) {
    this.reads = new SharedWork(workers);
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.async(POST, BASKETS, Access.APP, BODY_BYTES_MAX, this::claim, Function.identity());
    api.async(
        PATCH,
        BASKETS + "/{basket}",
        Access.APP,
        BODY_BYTES_MAX,
        this::changeLines,
        Function.identity());
    change(
        api,
        "confirm",
        Access.APP,
        call -> sale(call).confirmBasketAsync(Requests.confirm(call, "basket")));
    change(
        api,
        "cancel",
        Access.SUPPORT,
        call -> sale(call).cancelBasketAsync(Requests.cancel(call, "basket")));
    change(api, "extend", Access.SUPPORT, this::extend);
    api.blocking(
        GET, BASKETS + "/{basket}", Access.VIEWER, call -> find(call, call.param("basket")));
  }

  private static void change(
      RouteTable api,
      String verb,
      Access access,
      Function<ApiCall, CompletionStage<BasketResult>> start) {
    api.async(
        POST,
        BASKETS + "/{basket}/" + verb,
        access,
        RouteTable.BODY,
        call -> start.apply(call).thenApply(result -> changed(call, result)),
        Function.identity());
  }

  private CompletionStage<Response> claim(ApiCall call) {
    JsonInput body = call.json("user", "lines", "reference", "identities", "pass", "tier");
    BasketRequest request =
        BasketRequest.of(body.user("user"), Requests.lines(body), call.idempotencyKey())
            .withReference(body.textOrDigits("reference"))
            .withIdentities(body.identities())
            .withPass(body.text("pass"))
            .withTier(body.text("tier"))
            .withRole(call.caller().role());
    return sale(call).claimBasketAsync(request).thenCompose(result -> claimed(call, result));
  }

  private CompletionStage<Response> changeLines(ApiCall call) {
    JsonInput body = call.json("lines", "identities", "reason", "actor");
    BasketChange change =
        BasketChange.of(call.param("basket"), Requests.lines(body), call.idempotencyKey())
            .withIdentities(body.identities())
            .withNote(call.note(body));
    return sale(call).changeBasketAsync(change).thenApply(result -> changed(call, result));
  }

  private CompletionStage<Response> claimed(ApiCall call, BasketResult result) {
    if (result instanceof BasketAccepted accepted) {
      return completedFuture(
          Response.made(accepted.repeated(), accepted.basket(), call.shown(RecordJson::basket)));
    }
    Refused refused = (Refused) result;
    Claim lapsed = refused.claim();
    String id = lapsed == null ? null : lapsed.basket();
    // A repeat gets the basket as it now stands, also when it has expired or been cancelled.
    return id != null
            && (refused.code() == Code.HOLD_EXPIRED || refused.code() == Code.CLAIM_CANCELLED)
        ? reads.join(call.param("id") + "/" + id, () -> find(call, id))
        : completedFuture(Problems.of(refused));
  }

  private CompletionStage<BasketResult> extend(ApiCall call) {
    JsonInput body = call.json("hold", "reason", "actor");
    return sale(call)
        .extendBasketAsync(
            call.param("basket"), required("hold", body.duration("hold")), call.note(body));
  }

  private static Response changed(ApiCall call, BasketResult result) {
    return result instanceof BasketAccepted accepted
        ? Response.json(200, accepted.basket(), call.shown(RecordJson::basket))
            .repeated(accepted.repeated())
        : Problems.of((Refused) result);
  }

  private Response find(ApiCall call, String id) {
    return sale(call)
        .findBasket(id)
        .map(basket -> Response.json(200, basket, call.shown(RecordJson::basket)))
        .orElseGet(
            () -> Problems.of(Code.NOT_FOUND, "the campaign has no basket " + Json.quote(id)));
  }

  private Sale sale(ApiCall call) {
    return doorbuster.sale(call.param("id"));
  }
}
