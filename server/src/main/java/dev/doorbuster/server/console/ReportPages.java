package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.server.sheet.ClaimExport;
import io.vertx.core.buffer.Buffer;

/** A campaign's report, as a page and as a workbook. */
final class ReportPages {
  private final Doorbuster doorbuster;

  ReportPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.read("/console/campaigns/:id/report", this::page);
    pages.read("/console/campaigns/:id/report.xlsx", this::workbook);
  }

  private Reply page(Visit visit) {
    CampaignHandle handle = doorbuster.campaign(visit.param("id"));
    Campaign campaign = handle.get();
    Results results = Results.read(handle, campaign);
    TimeChart opening = TimeChart.ofOpening(results.report());
    return visit
        .view("report")
        .with("c", campaign)
        .with("results", results)
        .with("items", ListPage.of(results.items(), visit.pageNumber()))
        .with("opening", opening)
        .with("whole", TimeChart.ofWhole(handle, results.report(), opening))
        .with("moment", Moment.asked(visit.query(), handle, () -> results))
        .render();
  }

  /** It holds no user, and its size is bounded, so any viewer gets it in one piece. */
  private Reply workbook(Visit visit) {
    CampaignHandle handle = doorbuster.campaign(visit.param("id"));
    byte[] file = new ReportWorkbook(visit, Results.read(handle, handle.get())).bytes();
    return context ->
        context
            .response()
            .putHeader("Content-Type", ClaimExport.XLSX.contentType())
            .putHeader(
                "Content-Disposition", "attachment; filename=\"" + handle.id() + "-report.xlsx\"")
            .end(Buffer.buffer(file));
  }
}
