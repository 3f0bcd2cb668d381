package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Imports. The browser sends the file for each preview and to import, so any node can take it. */
final class ImportPages {
  /** The encodings on offer, for a file whose own was guessed wrongly. */
  static final List<String> ENCODINGS =
      List.of(
          "UTF-8",
          "UTF-16LE",
          "UTF-16BE",
          "GB18030",
          "Big5",
          "Shift_JIS",
          "EUC-KR",
          "windows-1250",
          "windows-1251",
          "windows-1252",
          "windows-1254",
          "windows-1256",
          "windows-1258",
          "x-windows-874");

  private static final Set<Column> REQUIRED =
      Set.of(Column.ID, Column.STOCK, Column.USER, Column.ITEM, Column.KEY);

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
    Form query = visit.query();
    ItemImport file =
        ItemImport.inspect(
            visit.upload(),
            ImportOptions.of(query::optional, query.has("skipBlankStock")),
            campaign);
    Template view = visit.view("itemImport").with("c", campaign).with("file", file);
    if (!file.problems().isEmpty()) {
      return view.render(400);
    }
    try {
      List<ItemSpec> added = file.preview(handle);
      if (!query.has("commit")) {
        return view.with("preview", new Preview(new Ends<>(file.lines()), Set.copyOf(added)))
            .render();
      }
      file.addTo(handle, visit.signed(Note.none()));
      return Reply.done(Links.campaign(campaign.id()), added.isEmpty() ? "existed" : "imported");
    } catch (DoorbusterException refusal) {
      return refused(visit, view, refusal);
    }
  }

  private Reply importClaims(Visit visit) {
    Sale sale = doorbuster.sale(visit.param("id"));
    Campaign campaign = sale.get();
    ClaimImport file =
        ClaimImport.inspect(
            visit.upload(), ImportOptions.ofClaims(visit.query()::optional), campaign);
    Template view = visit.view("claimImport").with("c", campaign).with("file", file);
    if (!file.problems().isEmpty()) {
      return view.render(400);
    }
    try {
      if (!visit.query().has("commit")) {
        return view.with("counts", file.preview(sale)).render();
      }
      long imported = file.addTo(sale, visit.signed(Note.none())).imported();
      return Reply.done(
          Links.campaign(campaign.id()) + "/claims", imported == 0 ? "existed" : "imported");
    } catch (DoorbusterException refusal) {
      return refused(visit, view, refusal);
    }
  }

  private static Reply refused(Visit visit, Template view, DoorbusterException refusal) {
    Problem problem = Problem.of(visit.language, refusal);
    return view.with("problem", problem).render(problem.status());
  }

  /** Returns the choices for a column: what was found by itself, each title, or none. */
  static Map<String, String> choices(Visit visit, FileReading file, Column column) {
    String used = visit.query().blank("", column.option()) ? file.columns().get(column) : null;
    Map<String, String> choices = new LinkedHashMap<>();
    choices.put("", used == null ? visit.t("import.automatic") : visit.t("import.found", used));
    file.titles().stream()
        .filter(title -> !title.isBlank())
        .forEach(title -> choices.put(title, title));
    if (!REQUIRED.contains(column)) {
      choices.put(ImportOptions.NO_COLUMN, visit.t("none"));
    }
    return choices;
  }

  static Map<String, String> encodings(Visit visit, FileReading file) {
    String used = visit.query().blank("", "encoding") ? file.encoding() : null;
    Map<String, String> choices = new LinkedHashMap<>();
    choices.put("", used == null ? visit.t("import.automatic") : visit.t("import.found", used));
    ENCODINGS.forEach(name -> choices.put(name, name));
    return choices;
  }

  /** What importing a file would do. */
  record Preview(Ends<ItemImport.Line> lines, Set<ItemSpec> added) {
    long units() {
      return added.stream().mapToLong(ItemSpec::stock).sum();
    }
  }

  /** The first rows of a file and the last, where totals and notes hide. */
  record Ends<T>(List<T> all) {
    private static final int FIRST = 20;
    private static final int LAST = 10;

    List<T> shown() {
      return Stream.concat(all.stream().limit(FIRST), all.stream().skip(FIRST + omitted()))
          .toList();
    }

    int omitted() {
      return Math.max(0, all.size() - FIRST - LAST);
    }

    boolean followsTheGap(T row) {
      return omitted() > 0 && row.equals(all.get(FIRST + omitted()));
    }
  }
}
