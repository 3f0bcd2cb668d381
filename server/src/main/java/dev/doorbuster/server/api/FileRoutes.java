package dev.doorbuster.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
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
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.Finding;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Imports and exports. */
public final class FileRoutes {
  private static final String[] ITEM_PARAMETERS =
      Stream.concat(
              Stream.of("dryRun", "reason", "actor", "encoding", "skipBlankStock"),
              ItemImport.COLUMNS.stream().map(Column::option))
          .toArray(String[]::new);

  private final Doorbuster doorbuster;

  public FileRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.upload(
        CampaignRoutes.CAMPAIGN + "/items/import",
        Access.ADMIN,
        ItemImport.BYTES_MAX,
        this::importItems);
    api.download(CampaignRoutes.CAMPAIGN + "/export", Access.ADMIN, this::export);
  }

  private Response importItems(ApiCall call) {
    Params query = call.query(ITEM_PARAMETERS);
    boolean dryRun = query.flag("dryRun");
    Note note = call.caller().stamp(Note.because(query.text("reason")).by(query.text("actor")));
    ImportOptions options = ImportOptions.of(query::text, query.flag("skipBlankStock"));
    CampaignHandle campaign = campaign(call);
    ItemImport file = ItemImport.inspect(call.body(), options, campaign.get());
    if (dryRun) {
      file.preview(campaign);
    }
    List<Item> added = dryRun ? List.of() : file.addTo(campaign, note);
    return Response.json(
        200,
        json -> {
          if (dryRun) {
            Json.array(json, "items", file.items(), Definitions::write);
          } else {
            Json.array(json, "items", added, RecordJson::item);
          }
          json.writeBooleanField("dryRun", dryRun);
          json.writeNumberField("skipped", file.skipped());
          reading(json, file);
        });
  }

  private static void reading(JsonGenerator json, FileReading reading) throws IOException {
    json.writeObjectFieldStart("columns");
    for (Map.Entry<Column, String> used : reading.columns().entrySet()) {
      json.writeStringField(used.getKey().field(), used.getValue());
    }
    json.writeEndObject();
    Json.strings(json, "ignoredColumns", reading.ignoredColumns());
    Json.strings(json, "warnings", reading.warnings().stream().map(Finding::message).toList());
    if (reading.encoding() != null) {
      json.writeStringField("encoding", reading.encoding());
    }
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
