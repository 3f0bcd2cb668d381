package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import dev.doorbuster.server.sheet.StockImport;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Imports. The browser sends the file for each preview and to import, so any node can take it. */
final class ImportPages {
  private final Doorbuster doorbuster;

  ImportPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String items = "/console/campaigns/:id/import";
    pages.get(
        items,
        Access.ADMIN,
        visit -> visit.view("itemImport").with("c", handle(visit).get()).render());
    pages.post(items, Access.ADMIN, ItemImport.BYTES_MAX, this::importItems);
    String stock = "/console/campaigns/:id/import-stock";
    pages.get(
        stock,
        Access.ADJUST,
        visit -> visit.view("stockImport").with("c", handle(visit).get()).render());
    pages.post(stock, Access.ADJUST, ItemImport.BYTES_MAX, this::importStock);
    String claims = "/console/campaigns/:id/import-claims";
    pages.get(
        claims,
        Access.ADMIN,
        visit -> visit.view("claimImport").with("c", handle(visit).get()).render());
    pages.post(claims, Access.ADMIN, ClaimImport.BYTES_MAX, this::importClaims);
  }

  private CampaignHandle handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Reply importItems(Visit visit) {
    CampaignHandle handle = handle(visit);
    Campaign campaign = handle.get();
    Template view = visit.view("itemImport").with("c", campaign);
    try {
      ItemImport file =
          ItemImport.inspect(visit.upload(), answers(visit, ItemImport.COLUMNS), campaign);
      if (commits(visit, view, file)) {
        file.addTo(handle, note(visit));
        return done(Links.campaign(campaign.id()), file.added().size());
      }
      if (!file.findings.guessesSuffice()) {
        return view.render(400);
      }
      handle.checkItems(file.items());
      return view.with("added", Set.copyOf(file.added())).render();
    } catch (DoorbusterException refusal) {
      return refused(visit, view, campaign, refusal);
    }
  }

  /** As in the form for one item, it needs a reason, and changes only the stock that was seen. */
  private Reply importStock(Visit visit) {
    CampaignHandle handle = handle(visit);
    Campaign campaign = handle.get();
    Template view = visit.view("stockImport").with("c", campaign);
    try {
      StockImport file =
          StockImport.inspect(visit.upload(), answers(visit, StockImport.COLUMNS), campaign);
      String seen =
          Fingerprint.of(
              file.changes().stream()
                  .map(one -> List.of(one.item().id(), one.item().stock(), one.figure()))
                  .toList());
      view.with("seen", seen);
      if (!commits(visit, view, file)) {
        return view.render(file.findings.guessesSuffice() ? 200 : 400);
      }
      if (file.changes().isEmpty()) {
        return Reply.done(Links.campaign(campaign.id()), "unchanged");
      }
      if (!seen.equals(visit.query().text("seen"))) {
        throw new DoorbusterException(
            Code.STOCK_CHANGED, "some stock has changed since the preview: check it again");
      }
      Note note = note(visit);
      Inputs.required("reason", note.reason());
      long shortfall = file.applyTo(handle, note);
      return Reply.done(Links.campaign(campaign.id()), shortfall > 0 ? "onlyToTaken" : "adjusted");
    } catch (DoorbusterException refusal) {
      return refused(visit, view, campaign, refusal);
    }
  }

  private Reply importClaims(Visit visit) {
    Sale sale = doorbuster.sale(visit.param("id"));
    Campaign campaign = sale.get();
    Template view = visit.view("claimImport").with("c", campaign);
    try (ClaimImport file =
        ClaimImport.inspect(visit.upload(), answers(visit, ClaimImport.COLUMNS), campaign)) {
      if (commits(visit, view, file)) {
        long imported = file.addTo(sale, note(visit)).imported();
        return done(Links.campaign(campaign.id()) + "/claims", imported);
      }
      if (!file.findings.guessesSuffice()) {
        return view.render(400);
      }
      Predicate<ImportedClaim> isNew = claim -> sale.checkClaims(List.of(claim)).imported() > 0;
      return view.with("counts", sale.checkClaims(file.claims())).with("isNew", isNew).render();
    } catch (DoorbusterException refusal) {
      return refused(visit, view, campaign, refusal);
    }
  }

  /** Each word for a state has a control of its own, and they make one answer. */
  private static ImportOptions answers(Visit visit, List<Column> columns) {
    Form query = visit.query();
    String states =
        query.names().stream()
            .filter(name -> name.startsWith("states.") && !query.text(name).isEmpty())
            .map(query::text)
            .collect(Collectors.joining(","));
    return new ImportOptions(columns, name -> name.equals("states") ? states : query.text(name));
  }

  /** The page sends each guess that it showed as an answer, so none may be left open. */
  private static boolean commits(Visit visit, Template view, FileReading<?> file) {
    view.with("file", file);
    return visit.query().has("commit") && file.findings.lines(name -> name).isEmpty();
  }

  private static Note note(Visit visit) {
    return visit.signed(Note.because(visit.query().text("reason")));
  }

  private static Reply done(String page, long added) {
    return Reply.done(page, added == 0 ? "existed" : "imported");
  }

  private static Reply refused(
      Visit visit, Template view, Campaign campaign, DoorbusterException refusal) {
    Problem problem = visit.problem(refusal, campaign.settings().timeZone());
    return view.with("problem", problem).render(problem.status());
  }
}
