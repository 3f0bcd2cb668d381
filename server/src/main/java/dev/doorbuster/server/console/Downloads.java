package dev.doorbuster.server.console;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.EntryState;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Download;
import dev.doorbuster.server.sheet.ClaimExport;
import dev.doorbuster.server.sheet.ExportRequest;
import dev.doorbuster.server.sheet.ExportRequest.Listing;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** Files that go to the browser: claims, entries, proofs, and a sample to import. */
final class Downloads {
  private static final int RUNNING_MAX = 2;

  private final Doorbuster doorbuster;
  private final Executor threads;
  private final Semaphore running = new Semaphore(RUNNING_MAX);

  Downloads(Doorbuster doorbuster, Executor threads) {
    this.doorbuster = doorbuster;
    this.threads = threads;
  }

  void addTo(PageRouter pages) {
    pages.get("/console/campaigns/:id/export", Access.EXPORT, this::export);
    pages.get("/console/campaigns/:id/export-entries", Access.EXPORT, this::exportEntries);
    pages.get("/console/campaigns/:id/proof", Access.EXPORT, this::proof);
    pages.forAnyScope().read("/console/sample.csv", Downloads::sample);
  }

  private Reply export(Visit visit) {
    ClaimState state = visit.query().choice("state", ClaimState.class);
    return export(visit, Listing.CLAIMS, ClaimPages.filters(visit.query()).withState(state));
  }

  private Reply exportEntries(Visit visit) {
    EntryState state = visit.query().choice("state", EntryState.class);
    return export(visit, Listing.ENTRIES, ClaimPages.filters(visit.query()).withEntryState(state));
  }

  private Reply export(Visit visit, Listing listing, Query filter) {
    visit.query().check();
    String id = doorbuster.campaign(visit.param("id")).id();
    ClaimExport format = ClaimExport.named(visit.query().optional("format"));
    ExportRequest export = new ExportRequest(format, listing, filter, false);
    return stream(
        visit,
        format.contentType(),
        export.fileName(id),
        export.detail(),
        out -> export.write(doorbuster, id, out));
  }

  private Reply proof(Visit visit) {
    String id = visit.param("id");
    Download.Content proof =
        switch (doorbuster.campaign(id).get().settings().kind()) {
          case SALE -> doorbuster.sale(id)::writeRaffleProof;
          case DRAW -> doorbuster.lottery(id)::writeProof;
        };
    return stream(visit, Proof.CONTENT_TYPE, id + "-proof.jsonl", "proof", proof);
  }

  private static Reply sample(Visit visit) {
    // The byte order mark tells Excel that this is UTF-8.
    String file = "\uFEFF" + visit.label("import.sample", visit.query().choice("kind", Kind.SALE));
    return Reply.of(200, "text/csv", file)
        .withHeader("Content-Disposition", "attachment; filename=\"items.csv\"");
  }

  /**
   * A download lasts as long as its reader likes, so it must not hold one of the pages' threads.
   */
  private Reply stream(
      Visit visit, String type, String name, String format, Download.Content content) {
    Note note = visit.note();
    Runnable log =
        () -> doorbuster.keys().record(LogAction.EXPORT_TAKEN, visit.param("id"), format, note);
    return context -> {
      if (running.tryAcquire()) {
        threads.execute(() -> send(context, visit, new Download.File(type, name, content, log)));
      } else {
        visit.error(503, "export.busy").send(context);
      }
    };
  }

  private void send(RoutingContext context, Visit visit, Download.File file) {
    try {
      Download.send(context.response(), file);
    } catch (RuntimeException failure) {
      visit.error(failure).send(context);
    } finally {
      running.release();
    }
  }
}
