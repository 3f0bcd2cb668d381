package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Answer;
import dev.doorbuster.server.http.Api;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.json.Definitions;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.json.JsonInput;
import dev.doorbuster.server.json.RecordJson;
import dev.doorbuster.server.sheet.ItemImport;
import java.util.List;

/** Adding, editing and importing items, and changing their stock. */
public final class ItemRoutes {
  private static final String ITEMS = CampaignRoutes.CAMPAIGN + "/items";

  private final Doorbuster doorbuster;

  public ItemRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(Api api) {
    api.blocking(PUT, ITEMS + "/{item}", Access.ADMIN, this::add);
    api.blocking(PATCH, ITEMS + "/{item}", Access.ADMIN, this::edit);
    api.blocking(POST, ITEMS + "/{item}/adjustments", Access.ADMIN, this::adjust);
    api.upload(ITEMS + "/import", Access.ADMIN, ItemImport.BYTES_MAX, this::importFile);
  }

  private Answer add(ApiCall call) {
    JsonInput body = call.json();
    ItemSpec item = Definitions.item(call.param("item"), body, "reason", "actor");
    return Answer.saved(
        campaign(call).addItems(List.of(item), body.note(call.role())),
        (json, items) -> RecordJson.item(json, items.get(0)));
  }

  private Answer edit(ApiCall call) {
    JsonInput patch = call.json();
    if (patch.mentions("stock")) {
      throw patch.invalid(
          "stock", "cannot be patched: post an adjustment, which is safe during a sale");
    }
    Item item =
        campaign(call)
            .editItem(
                call.param("item"),
                old -> Definitions.patch(old, patch, "reason", "actor"),
                patch.note(call.role()));
    return Answer.json(200, item, RecordJson::item);
  }

  private Answer adjust(ApiCall call) {
    JsonInput body = call.json().only("delta", "stock", "expectedStock", "reason", "actor");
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
                item, body.required("expectedStock", expected), body.required("stock", stock), key);
    return Answer.saved(
        campaign(call).adjust(request.withNote(body.note(call.role()))), RecordJson::adjustment);
  }

  private Answer importFile(ApiCall call) {
    Params query = call.query("dryRun", "reason", "actor");
    boolean dryRun = query.flag("dryRun");
    Note note = Note.because(query.text("reason")).by(query.text("actor")).as(call.role());
    ItemImport file = ItemImport.of(call.body());
    if (dryRun) {
      file.preview(campaign(call));
    }
    List<Item> added = dryRun ? List.of() : file.addTo(campaign(call), note);
    return Answer.json(
        200,
        json -> {
          if (dryRun) {
            Json.array(json, "items", file.items(), Definitions::write);
          } else {
            Json.array(json, "items", added, RecordJson::item);
          }
          json.writeBooleanField("dryRun", dryRun);
          Json.strings(json, "ignoredColumns", file.ignoredColumns());
        });
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }
}
