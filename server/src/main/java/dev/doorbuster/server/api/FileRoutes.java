package dev.doorbuster.server.api;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Download;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.json.Definitions;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.json.RecordJson;
import dev.doorbuster.server.sheet.ClaimExport;
import dev.doorbuster.server.sheet.ItemImport;
import java.util.List;

/** Imports and exports. */
public final class FileRoutes {
  private final Doorbuster doorbuster;

  public FileRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.upload(
        CampaignRoutes.CAMPAIGN + "/items/import",
        Access.ADMIN,
        ItemImport.BYTES_MAX,
        this::importFile);
    api.download(CampaignRoutes.CAMPAIGN + "/export", Access.ADMIN, this::export);
  }

  private Response importFile(ApiCall call) {
    Params query = call.query("dryRun", "reason", "actor");
    boolean dryRun = query.flag("dryRun");
    Note note = call.caller().stamp(Note.because(query.text("reason")).by(query.text("actor")));
    ItemImport file = ItemImport.of(call.body());
    if (dryRun) {
      file.preview(campaign(call));
    }
    List<Item> added = dryRun ? List.of() : file.addTo(campaign(call), note);
    return Response.json(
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

  private Download.File export(ApiCall call) {
    ClaimExport format = ClaimExport.named(call.query("format").text("format"));
    CampaignHandle campaign = campaign(call);
    return new Download.File(
        format.contentType(),
        format.fileName(campaign.id()),
        out -> format.write(campaign, out),
        () ->
            doorbuster
                .keys()
                .record(
                    LogAction.EXPORT_TAKEN,
                    campaign.id(),
                    Json.word(format),
                    call.caller().stamp(Note.none())));
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }
}
