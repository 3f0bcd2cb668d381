package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Query;
import dev.doorbuster.internal.json.ReportJson;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Params;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.time.Instant;
import java.time.ZoneId;

/** A campaign's report, and any part of its timeline. */
public final class ReportRoutes {
  private final Doorbuster doorbuster;

  public ReportRoutes(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  /** They are lengthy only once, for a campaign that an earlier release began. */
  public void addTo(RouteTable api) {
    api.lengthy(CampaignRoutes.CAMPAIGN + "/report", Access.VIEWER, this::report);
    api.lengthy(CampaignRoutes.CAMPAIGN + "/timeline", Access.VIEWER, this::timeline);
  }

  private Response report(ApiCall call) {
    Query page = call.query("after", "limit").page();
    return Response.json(
        200, doorbuster.campaign(call.param("id")).report(page), ReportJson::report);
  }

  private Response timeline(ApiCall call) {
    Params query = call.query("from", "to");
    var campaign = doorbuster.campaign(call.param("id"));
    ZoneId zone = campaign.get().settings().timeZone();
    return Response.json(
        200,
        campaign.timeline(time(query, "from", zone), time(query, "to", zone)),
        ReportJson::timeline);
  }

  private static Instant time(Params query, String name, ZoneId zone) {
    return Values.time(required(name, query.text(name)), zone).orThrow(name);
  }
}
