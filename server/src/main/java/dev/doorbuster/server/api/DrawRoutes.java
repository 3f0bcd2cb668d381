package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawBatchResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Drawn;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Download;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.util.concurrent.CompletionStage;

/** Drawing, chances, and the proof. */
public final class DrawRoutes {
  private static final String DRAWS = CampaignRoutes.CAMPAIGN + "/draws";
  private static final String CHANCES = CampaignRoutes.CAMPAIGN + "/chances";
  private static final int COUNT_MAX = 1_000_000;
  private static final Json.Writer<Draw> FOR_APPS = RecordJson.withCodes(RecordJson::draw);

  private final Doorbuster doorbuster;
  private final RefusalCache refusals = new RefusalCache();

  public DrawRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.async(POST, DRAWS, Access.APP, RouteTable.SMALL_BODY, this::draw, this::drawn);
    api.async(
        POST,
        DRAWS + "/batch",
        Access.APP,
        RouteTable.SMALL_BODY,
        this::drawBatch,
        this::drawnBatch);
    api.blocking(GET, DRAWS, Access.VIEWER, this::list);
    api.blocking(POST, CHANCES, Access.SUPPORT, this::give);
    api.blocking(GET, CHANCES, Access.VIEWER, this::chances);
    api.download(CampaignRoutes.CAMPAIGN + "/proof", Access.EXPORT, this::proof);
  }

  private CompletionStage<DrawResult> draw(ApiCall call) {
    return lottery(call).drawAsync(request(call, call.json("user", "tier", "pass")));
  }

  private CompletionStage<DrawBatchResult> drawBatch(ApiCall call) {
    JsonInput body = call.json("user", "count", "tier", "pass");
    return lottery(call)
        .drawBatchAsync(request(call, body), required("count", body.whole("count")));
  }

  private static DrawRequest request(ApiCall call, JsonInput body) {
    return DrawRequest.of(body.user("user"), call.idempotencyKey())
        .withTier(body.text("tier"))
        .withPass(body.text("pass"))
        .withRole(call.caller().role());
  }

  private Response drawnBatch(DrawBatchResult result) {
    return result instanceof DrawnBatch batch
        ? Response.made(
            batch.repeated(),
            batch.draws(),
            (json, draws) -> Json.array(json, "draws", draws, FOR_APPS))
        : refusals.answer((Refused) result);
  }

  private Response drawn(DrawResult result) {
    return result instanceof Drawn drawn
        ? Response.made(drawn.repeated(), drawn.draw(), FOR_APPS)
        : refusals.answer((Refused) result);
  }

  private Response list(ApiCall call) {
    Params params = call.query("user", "key", "item", "after", "limit");
    Query query =
        params
            .page()
            .withUser(params.exact("user"))
            .withKey(params.exact("key"))
            .withItem(params.exact("item"));
    return Response.page("draws", lottery(call).draws(query), call.shown(RecordJson::draw));
  }

  private Response give(ApiCall call) {
    JsonInput body = call.json("user", "count", "reason", "actor");
    long count = required("count", body.whole("count"));
    if (count < 1 || count > COUNT_MAX) {
      throw body.invalid("count", count + " is not between 1 and " + COUNT_MAX);
    }
    return Response.saved(
        lottery(call)
            .giveChances(body.user("user"), (int) count, call.idempotencyKey(), call.note(body)),
        RecordJson::gift);
  }

  private Response chances(ApiCall call) {
    String user = call.query("user").exact("user");
    if (user == null) {
      throw DoorbusterException.invalid("user", "is missing from the query");
    }
    return Response.json(200, lottery(call).chances(user), RecordJson::chances);
  }

  private Download.File proof(ApiCall call) {
    Lottery lottery = lottery(call);
    return new Download.File(
        Proof.CONTENT_TYPE,
        lottery.id() + "-proof.jsonl",
        lottery::writeProof,
        () ->
            doorbuster
                .keys()
                .record(
                    LogAction.EXPORT_TAKEN,
                    lottery.id(),
                    "proof",
                    call.caller().stamp(Note.none())));
  }

  private Lottery lottery(ApiCall call) {
    return doorbuster.lottery(call.param("id"));
  }
}
