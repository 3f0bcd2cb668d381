package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.FieldSource;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.StockRequest;
import dev.doorbuster.internal.json.Definitions;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Adding, editing and removing items, and changing their stock. */
public final class ItemRoutes {
  private static final String ITEMS = CampaignRoutes.CAMPAIGN + "/items";

  private final Doorbuster doorbuster;

  public ItemRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.upload(ITEMS, Access.ADMIN, RouteTable.BODY, this::addAll);
    api.blocking(PUT, ITEMS + "/{item}", Access.ADMIN, this::add);
    api.blocking(PATCH, ITEMS + "/{item}", Access.ADMIN, this::edit);
    api.blocking(DELETE, ITEMS + "/{item}", Access.ADMIN, this::remove);
    api.blocking(POST, ITEMS + "/{item}/adjustments", Access.ADJUST, this::adjust);
    api.blocking(POST, CampaignRoutes.CAMPAIGN + "/adjustments", Access.ADJUST, this::adjustAll);
  }

  private Response add(ApiCall call) {
    JsonInput body = call.json();
    ItemSpec item = Definitions.item(call.param("item"), body, zone(call, body));
    return Response.saved(
        campaign(call).addItems(List.of(item), call.note(body)),
        (json, items) -> RecordJson.item(json, items.get(0)));
  }

  private Response addAll(ApiCall call) {
    JsonInput body = call.json("items", "reason", "actor");
    CampaignHandle campaign = campaign(call);
    List<ItemSpec> items = Definitions.items(body, campaign.get().settings().timeZone());
    if (call.query("dryRun").flag("dryRun")) {
      campaign.checkItems(items);
      return Response.noContent();
    }
    return Response.saved(
        campaign.addItems(items, call.note(body)),
        (json, added) -> Json.array(json, "items", added, RecordJson::item));
  }

  private Response edit(ApiCall call) {
    JsonInput patch = call.json();
    if (patch.mentions("stock")) {
      throw patch.invalid(
          "stock", "cannot be patched: post an adjustment, which is safe during a sale");
    }
    ZoneId zone = zone(call, patch);
    Item item =
        campaign(call)
            .editItem(
                call.param("item"), old -> Definitions.patch(old, patch, zone), call.note(patch));
    return Response.json(200, item, RecordJson::item);
  }

  /** Reads the campaign only for a body with times in it, since it may have 10,000 items. */
  private ZoneId zone(ApiCall call, JsonInput body) {
    return Stream.of("startsAt", "endsAt", "release").anyMatch(body::mentions)
        ? campaign(call).get().settings().timeZone()
        : ZoneOffset.UTC;
  }

  private Response remove(ApiCall call) {
    campaign(call).removeItem(call.param("item"), call.note());
    return Response.noContent();
  }

  private Response adjust(ApiCall call) {
    JsonInput body = call.json("delta", "stock", "expectedStock", "reason", "actor");
    Long delta = body.whole("delta");
    Long stock = body.whole("stock");
    Long expected = body.whole("expectedStock");
    if ((delta != null) == (stock != null || expected != null)) {
      throw body.invalid("body", "must have either delta, or stock with expectedStock");
    }
    String item = call.param("item");
    String key = call.idempotencyKey();
    AdjustmentRequest request =
        delta != null
            ? AdjustmentRequest.delta(item, delta, key)
            : AdjustmentRequest.compareAndSet(
                item, required("expectedStock", expected), required("stock", stock), key);
    return Response.saved(
        campaign(call).adjust(request.withNote(call.note(body))), RecordJson::adjustment);
  }

  private Response adjustAll(ApiCall call) {
    JsonInput body = call.json("items", "clamp", "reason", "actor");
    StockRequest request =
        StockRequest.of(body.objects("items", ItemRoutes::line), call.idempotencyKey())
            .withClamp(body.flag("clamp", false))
            .withNote(call.note(body));
    return Response.saved(
        campaign(call).adjustAll(request),
        (json, levels) -> Json.array(json, "items", levels, RecordJson::stockLevel));
  }

  private static StockRequest.Line line(FieldSource fields) {
    fields.only("item", "delta", "stock", "expectedStock");
    return new StockRequest.Line(
        required("item", fields.text("item")),
        fields.whole("delta"),
        fields.whole("stock"),
        fields.whole("expectedStock"));
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }
}
