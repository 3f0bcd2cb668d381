package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Entered;
import dev.doorbuster.EntryResult;
import dev.doorbuster.EntryState;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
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

/** Waiting lists and raffles. */
public final class EntryRoutes {
  private static final String ENTRIES = CampaignRoutes.CAMPAIGN + "/entries";

  private final Doorbuster doorbuster;

  public EntryRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.async(POST, ENTRIES, Access.APP, RouteTable.SMALL_BODY, this::enter, EntryRoutes::entered);
    api.blocking(GET, ENTRIES + "/{entry}", Access.VIEWER, this::find);
    api.blocking(GET, ENTRIES, Access.VIEWER, this::list);
    api.blocking(DELETE, ENTRIES + "/{entry}", Access.APP, this::withdraw);
    api.blocking(POST, CampaignRoutes.CAMPAIGN + "/raffle", Access.ADMIN, this::drawRaffle);
  }

  private CompletionStage<EntryResult> enter(ApiCall call) {
    JsonInput body =
        call.json("user", "item", "quantity", "weight", "reference", "identities", "pass");
    return sale(call).enterAsync(Requests.claim(call, body), body.whole("weight", 1));
  }

  private static Response entered(EntryResult result) {
    return result instanceof Entered entered
        ? Response.made(
            entered.repeated(), entered.entry(), RecordJson.withCodes(RecordJson::entry))
        : Problems.of((Refused) result);
  }

  private Response find(ApiCall call) {
    String id = call.param("entry");
    return sale(call)
        .findEntry(id)
        .map(entry -> Response.json(200, entry, call.shown(RecordJson::entry)))
        .orElseGet(
            () -> Problems.of(Code.NOT_FOUND, "the campaign has no entry " + Json.quote(id)));
  }

  private Response list(ApiCall call) {
    Params params = call.query("user", "key", "reference", "item", "state", "after", "limit");
    Query query =
        params
            .page()
            .withUser(params.exact("user"))
            .withKey(params.exact("key"))
            .withReference(params.exact("reference"))
            .withItem(params.exact("item"))
            .withEntryState(params.choice("state", EntryState.class));
    return Response.page("entries", sale(call).entries(query), call.shown(RecordJson::entry));
  }

  private Response withdraw(ApiCall call) {
    return Response.noContent()
        .repeated(sale(call).withdraw(call.param("entry"), call.note()).repeated());
  }

  private Response drawRaffle(ApiCall call) {
    JsonInput body = call.json("randomness", "reason", "actor");
    Saved<Campaign> drawn =
        sale(call).drawRaffle(required("randomness", body.text("randomness")), call.note(body));
    return Response.json(200, drawn.value(), RecordJson::campaign).repeated(drawn.repeated());
  }

  private Sale sale(ApiCall call) {
    return doorbuster.sale(call.param("id"));
  }
}
