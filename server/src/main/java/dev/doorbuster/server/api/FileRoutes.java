package dev.doorbuster.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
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
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.ExportRequest;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.Findings;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import dev.doorbuster.server.sheet.Question;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Imports and exports. */
public final class FileRoutes {
  private static final String[] ITEM_PARAMETERS = parameters(ItemImport.COLUMNS);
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
    api.download(CampaignRoutes.CAMPAIGN + "/export", Access.EXPORT, this::export);
  }

  private static String[] parameters(List<Column> columns) {
    return Stream.concat(
            Stream.of("dryRun", "reason", "actor"), ImportOptions.parameters(columns).stream())
        .toArray(String[]::new);
  }

  static Note note(ApiCall call, Params query) {
    return call.caller().stamp(Note.because(query.text("reason")).by(query.text("actor")));
  }

  private Response importItems(ApiCall call) {
    Params query = call.query(ITEM_PARAMETERS);
    boolean dryRun = query.flag("dryRun");
    Note note = note(call, query);
    ImportOptions options = new ImportOptions(ItemImport.COLUMNS, query::text);
    CampaignHandle campaign = campaign(call);
    ItemImport file = ItemImport.inspect(call.body(), options, campaign.get());
    if (!file.findings.open().isEmpty()) {
      return questions(file.findings);
    }
    file.findings.refuse();
    if (dryRun) {
      campaign.checkItems(file.items());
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
          json.writeNumberField("skipped", file.count(FileReading.PassedOver.NO_STOCK));
          reading(json, file);
        });
  }

  private Response importClaims(ApiCall call) {
    Params query = call.query(CLAIM_PARAMETERS);
    boolean dryRun = query.flag("dryRun");
    Note note = note(call, query);
    Sale sale = doorbuster.sale(call.param("id"));
    ImportOptions options = new ImportOptions(ClaimImport.COLUMNS, query::text);
    try (ClaimImport file = ClaimImport.inspect(call.body(), options, sale.get())) {
      if (!file.findings.open().isEmpty()) {
        return questions(file.findings);
      }
      file.findings.refuse();
      ImportCounts counts = dryRun ? sale.checkClaims(file.claims()) : file.addTo(sale, note);
      return Response.json(
          200,
          json -> {
            json.writeNumberField("imported", counts.imported());
            json.writeNumberField("skipped", counts.skipped());
            json.writeBooleanField("dryRun", dryRun);
            reading(json, file);
          });
    }
  }

  private static Response questions(Findings findings) {
    return Problems.of(
        Code.INVALID,
        String.join("\n", findings.lines(name -> name)),
        json -> Json.array(json, "questions", findings.open(), FileRoutes::question));
  }

  private static void question(JsonGenerator json, Question question) throws IOException {
    json.writeStringField("parameter", question.parameter());
    json.writeStringField("detail", question.why().message());
    Json.strings(json, "choices", question.choices());
    Json.ifSet(json, "guess", question.answer().isEmpty() ? null : question.answer());
  }

  private static void reading(JsonGenerator json, FileReading<?> reading) throws IOException {
    json.writeObjectFieldStart("columns");
    for (Map.Entry<Column, String> used : reading.columns().entrySet()) {
      json.writeStringField(used.getKey().field, used.getValue());
    }
    json.writeEndObject();
    Json.strings(json, "ignoredColumns", reading.ignoredColumns());
    Json.strings(json, "warnings", List.of());
    if (reading.encoding() != null) {
      json.writeStringField("encoding", reading.encoding());
    }
  }

  private Download.File export(ApiCall call) {
    ExportRequest export =
        ExportRequest.of(
            call.query("format", "of", "user", "key", "item", "state", "codes")::exact);
    if (export.codes() && !call.caller().getsCodes()) {
      throw DoorbusterException.invalid("codes", "are only for the roles app and admin");
    }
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
