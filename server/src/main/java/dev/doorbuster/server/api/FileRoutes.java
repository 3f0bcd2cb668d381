package dev.doorbuster.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Definitions;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Download;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.ExportRequest;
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
  private static final String[] ITEM_PARAMETERS = parameters(ItemImport.COLUMNS, "skipBlankStock");
  private static final String[] CLAIM_PARAMETERS = parameters(ClaimImport.COLUMNS);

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
    api.lengthyUpload(
        CampaignRoutes.CAMPAIGN + "/claims/import",
        Access.ADMIN,
        ClaimImport.BYTES_MAX,
        this::importClaims);
    api.download(CampaignRoutes.CAMPAIGN + "/export", Access.ADMIN, this::export);
  }

  private static String[] parameters(List<Column> columns, String... more) {
    return Stream.of(
            Stream.of("dryRun", "reason", "actor", "encoding"),
            Stream.of(more),
            columns.stream().map(Column::option))
        .flatMap(names -> names)
        .toArray(String[]::new);
  }

  private static Note note(ApiCall call, Params query) {
    return call.caller().stamp(Note.because(query.text("reason")).by(query.text("actor")));
  }

  private Response importItems(ApiCall call) {
    Params query = call.query(ITEM_PARAMETERS);
    boolean dryRun = query.flag("dryRun");
    Note note = note(call, query);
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

  private Response importClaims(ApiCall call) {
    Params query = call.query(CLAIM_PARAMETERS);
    boolean dryRun = query.flag("dryRun");
    Note note = note(call, query);
    Sale sale = doorbuster.sale(call.param("id"));
    ClaimImport file =
        ClaimImport.inspect(call.body(), ImportOptions.ofClaims(query::text), sale.get());
    ImportCounts counts = dryRun ? file.preview(sale) : file.addTo(sale, note);
    return Response.json(
        200,
        json -> {
          json.writeNumberField("imported", counts.imported());
          json.writeNumberField("skipped", counts.skipped());
          json.writeBooleanField("dryRun", dryRun);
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
    ExportRequest export =
        ExportRequest.of(call.query("format", "of", "user", "key", "item", "state")::exact);
    CampaignHandle campaign = campaign(call);
    return new Download.File(
        export.format().contentType(),
        export.fileName(campaign.id()),
        out -> export.write(doorbuster, campaign.id(), out),
        () ->
            doorbuster
                .keys()
                .record(
                    LogAction.EXPORT_TAKEN,
                    campaign.id(),
                    export.detail(),
                    call.caller().stamp(Note.none())));
  }

  private CampaignHandle campaign(ApiCall call) {
    return doorbuster.campaign(call.param("id"));
  }
}
