package dev.doorbuster.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Report;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A campaign's report as the API shows it. */
public final class ReportJson {
  private ReportJson() {}

  public static void report(JsonGenerator json, Report report) throws IOException {
    Json.time(json, "at", report.at());
    Json.time(json, "opening", report.opening());
    Json.object(json, "claims", report.claims(), ReportJson::claims);
    Json.object(json, "units", report.units(), ReportJson::units);
    Json.object(json, "refusals", report.refusals(), ReportJson::counts);
    json.writeBooleanField("refusalsPartial", report.refusalsPartial());
    Json.array(json, "items", report.items(), ReportJson::item);
    json.writeStringField("next", report.next());
    timeline(json, report.timeline());
  }

  public static void timeline(JsonGenerator json, List<Report.Point> points) throws IOException {
    Json.array(json, "timeline", points, ReportJson::point);
  }

  private static void claims(JsonGenerator json, Report.Claims claims) throws IOException {
    json.writeNumberField("held", claims.held());
    json.writeNumberField("confirmed", claims.confirmed());
    json.writeNumberField("expired", claims.expired());
    json.writeNumberField("cancelled", claims.cancelled());
  }

  private static void units(JsonGenerator json, Report.Units units) throws IOException {
    json.writeNumberField("held", units.held());
    json.writeNumberField("confirmed", units.confirmed());
    json.writeNumberField("expired", units.expired());
    json.writeNumberField("cancelled", units.cancelled());
    json.writeNumberField("refunded", units.refunded());
  }

  private static void item(JsonGenerator json, Report.OfItem item) throws IOException {
    json.writeStringField("id", item.id());
    json.writeNumberField("stock", item.stock());
    Json.object(json, "claims", item.claims(), ReportJson::claims);
    Json.object(json, "units", item.units(), ReportJson::units);
    Json.time(json, "soldOutAt", item.soldOutAt());
    json.writeNumberField("unmet", item.unmet());
  }

  private static void point(JsonGenerator json, Report.Point point) throws IOException {
    Json.time(json, "at", point.at());
    json.writeNumberField("seconds", point.seconds());
    json.writeNumberField("grants", point.grants());
    Json.object(json, "refusals", point.refusals(), ReportJson::counts);
    json.writeNumberField("available", point.available());
  }

  private static void counts(JsonGenerator json, Map<String, Long> counts) throws IOException {
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      json.writeNumberField(count.getKey(), count.getValue());
    }
  }
}
