package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.sheet.CodeImport;
import java.util.stream.Stream;

/** Loading and withdrawing an item's codes. */
public final class CodeRoutes {
  private static final String CODES = CampaignRoutes.CAMPAIGN + "/items/{item}/codes";
  private static final String[] FILE_PARAMETERS =
      Stream.concat(CodeImport.PARAMETERS.stream(), Stream.of("reason", "actor"))
          .toArray(String[]::new);

  private final Doorbuster doorbuster;

  public CodeRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  public void addTo(RouteTable api) {
    api.lengthyUpload(CODES, Access.ADMIN, CodeImport.BYTES_MAX, this::load);
    api.blocking(POST, CODES + "/withdraw", Access.ADMIN, this::withdraw);
  }

  private Response load(ApiCall call) {
    if (CodeBody.isJson(call.body())) {
      call.query();
      CodeBody body = new CodeBody(call.body(), "reason", "actor");
      return load(call, () -> body.codes().iterator(), call.note(body.others()));
    }
    Params query = call.query(FILE_PARAMETERS);
    try (CodeImport file = CodeImport.inspect(call.body(), query::text)) {
      return load(call, file, FileRoutes.note(call, query));
    }
  }

  private Response load(ApiCall call, Iterable<String> codes, Note note) {
    return Response.saved(
        doorbuster
            .campaign(call.param("id"))
            .addCodes(call.param("item"), codes, call.idempotencyKey(), note),
        (json, counts) -> {
          json.writeNumberField("added", counts.added());
          json.writeNumberField("duplicates", counts.duplicates());
        });
  }

  private Response withdraw(ApiCall call) {
    CodeBody body = new CodeBody(call.body(), "count", "reason", "actor");
    Long count = body.others().whole("count");
    if (body.hasCodes() == (count != null)) {
      throw DoorbusterException.invalid("body", "must have either codes or count");
    }
    CampaignHandle campaign = doorbuster.campaign(call.param("id"));
    String item = call.param("item");
    Note note = call.note(body.others());
    return Response.saved(
        count == null
            ? campaign.withdrawCodes(item, body.codes().toList(), call.idempotencyKey(), note)
            : campaign.withdrawCodes(item, count, call.idempotencyKey(), note),
        (json, codes) -> Json.strings(json, "codes", codes));
  }
}
