package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EditRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Reinstated;
import dev.doorbuster.RoomKey;
import dev.doorbuster.Settings;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Definitions;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.LoggedChange;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.util.List;

/** Making, listing, editing and ending campaigns, and their feed and audit. */
public final class CampaignRoutes {
  static final String CAMPAIGN = "/v1/campaigns/{id}";

  private static final int NOTE_BYTES_MAX = 16 << 10;

  private final Doorbuster doorbuster;

  public CampaignRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.acrossCampaigns("/v1/campaigns", this::list);
    api.blocking(PUT, CAMPAIGN, Access.ADMIN, this::create);
    api.blocking(PATCH, CAMPAIGN, Access.ADMIN, this::edit);
    api.blocking(DELETE, CAMPAIGN, Access.ADMIN, this::delete);
    api.blocking(
        POST, CAMPAIGN + "/pause", Access.ADMIN, call -> ok(campaign(call).pause(call.note())));
    api.blocking(
        POST, CAMPAIGN + "/resume", Access.ADMIN, call -> ok(campaign(call).resume(call.note())));
    api.lengthyUpload(CAMPAIGN + "/reinstate", Access.ADMIN, NOTE_BYTES_MAX, this::reinstate);
    api.blocking(POST, CAMPAIGN + "/end", Access.ADMIN, this::end);
    api.blocking(GET, CAMPAIGN + "/events", Access.VIEWER, this::events);
    api.blocking(
        GET,
        CAMPAIGN + "/room",
        Access.VIEWER,
        call -> Response.json(200, campaign(call).roomStatus(), RecordJson::room));
    api.blocking(GET, CAMPAIGN + "/room/key", Access.ADMIN, this::roomKey);
    api.lengthy(
        CAMPAIGN + "/audit",
        Access.VIEWER,
        call -> Response.json(200, campaign(call).audit(), RecordJson::audit));
  }

  private Response list(ApiCall call) {
    Params params = call.query("state", "liveFirst", "after", "limit");
    Query query =
        params
            .page()
            .withCampaigns(call.caller().campaigns())
            .withLiveFirst(params.flag("liveFirst"))
            .withCampaignState(params.choice("state", CampaignState.class));
    return Response.page("campaigns", doorbuster.campaigns(query), RecordJson::campaign);
  }

  private Response create(ApiCall call) {
    if (call.body().length == 0) {
      throw DoorbusterException.invalid("body", "is empty: send the campaign as JSON");
    }
    JsonInput body = call.json();
    Settings settings = Settings.read(body.allowing("items", "reason", "actor"));
    List<ItemSpec> items = Definitions.items(body, settings.timeZone());
    return Response.saved(
        doorbuster.create(call.param("id"), settings, items, call.note(body)),
        RecordJson::campaign);
  }

  private Response edit(ApiCall call) {
    JsonInput patch = call.json();
    if (patch.mentions("items")) {
      throw patch.invalid(
          "items", "cannot be patched here: add, edit and adjust each under /items");
    }
    EditRequest request =
        EditRequest.of(settings -> Definitions.patch(settings, patch))
            .withRevision(patch.whole("revision"))
            .withShiftItems(patch.flag("shiftItems", false))
            .withNote(call.note(patch));
    return ok(campaign(call).edit(request));
  }

  private Response end(ApiCall call) {
    JsonInput body = call.json("abandon", "reason", "actor");
    Note note = call.note(body);
    return ok(
        body.flag("abandon", false) ? campaign(call).abandon(note) : campaign(call).end(note));
  }

  private Response reinstate(ApiCall call) {
    Reinstated result = campaign(call).reinstate(call.note());
    return Response.json(
        200,
        json -> {
          json.writeNumberField("rows", result.rows());
          json.writeNumberField("refused", result.refused());
        });
  }

  private Response delete(ApiCall call) {
    new LoggedChange(LogAction.CAMPAIGN_DELETED, call.param("id"), null, call.note())
        .run(doorbuster.keys(), campaign(call)::delete);
    return Response.noContent();
  }

  private Response events(ApiCall call) {
    Params query = call.query("after", "limit");
    return Response.json(
        RecordJson.events(
            campaign(call).events(query.whole("after", 0, 0, Long.MAX_VALUE), query.limit())));
  }

  private Response roomKey(ApiCall call) {
    RoomKey key = campaign(call).roomKey();
    doorbuster
        .keys()
        .record(LogAction.ROOM_REVEALED, call.param("id"), null, call.caller().stamp(Note.none()));
    return Response.json(200, json -> json.writeStringField("key", key.reveal()))
        .withHeader("Cache-Control", "no-store");
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }

  private static Response ok(Campaign campaign) {
    return Response.json(200, campaign, RecordJson::campaign);
  }
}
