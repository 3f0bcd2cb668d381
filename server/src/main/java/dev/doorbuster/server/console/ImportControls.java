package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Kind;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.Finding;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.Question;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The controls beside an import's preview: one for each question, and one for each column. */
record ImportControls(Visit visit, Campaign campaign, FileReading<?> file, List<Column> columns) {
  private static final List<String> ENCODINGS =
      List.of(
          """
          UTF-8 UTF-16LE UTF-16BE GB18030 Big5 Shift_JIS EUC-KR windows-1250 windows-1251
          windows-1252 windows-1254 windows-1256 windows-1258 x-windows-874"""
              .split("\\s", -1));
  private static final Set<Column> REQUIRED =
      Set.of(Column.ID, Column.STOCK, Column.USER, Column.ITEM, Column.KEY);
  private static final BigDecimal HALF = new BigDecimal("0.5");

  /** A drop-down list, and the question that it answers, if there is one. */
  record Control(
      String name,
      String label,
      Map<String, String> options,
      String chosen,
      @Nullable String question) {}

  /** Returns the controls, with the questions first. */
  List<Control> all() {
    Map<String, Control> controls = new LinkedHashMap<>();
    for (Question question : file.findings.questions()) {
      String parameter = question.parameter();
      // A word's control is named after its first row, so that it keeps the focus.
      String name =
          parameter.equals("states") ? "states." + question.why().rows().get(0) : parameter;
      Map<String, String> options = new LinkedHashMap<>();
      if (question.answer().isEmpty()) {
        options.put("", visit.t("import.choose.one"));
      }
      options.putAll(options(parameter, question.choices()));
      controls.put(
          name,
          new Control(name, label(parameter), options, question.answer(), say(question.why())));
    }
    for (Column column : columns) {
      String found = file.columns().get(column);
      if (column != Column.PROBABILITY
          || found != null
          || campaign.settings().kind() == Kind.DRAW) {
        offer(controls, column.option(), found, List.of());
      }
      if (column == Column.PROBABILITY && found != null) {
        List<String> units = List.of("1", "0.01", "0.001", "0.0001");
        offer(controls, column.unitOption(), share(file.unit(column)), units);
      }
    }
    if (file.encoding() != null) {
      offer(controls, "encoding", file.encoding(), List.of());
    }
    return new ArrayList<>(controls.values());
  }

  /** Adds a control whose first choice leaves the matter to the file. */
  private void offer(
      Map<String, Control> controls, String name, @Nullable String found, List<String> choices) {
    String chosen = visit.query().text(name);
    Map<String, String> options = new LinkedHashMap<>();
    options.put(
        "",
        found == null || !chosen.isEmpty()
            ? visit.t("import.automatic")
            : visit.t("import.found", found));
    options.putAll(options(name, choices));
    controls.putIfAbsent(name, new Control(name, label(name), options, chosen, null));
  }

  private Map<String, String> options(String parameter, List<String> choices) {
    Map<String, String> options = new LinkedHashMap<>();
    if (parameter.endsWith("Column")) {
      file.titles().forEach(title -> options.put(title, title));
      if (REQUIRED.stream().noneMatch(column -> column.option().equals(parameter))) {
        options.put(ImportOptions.NO_COLUMN, visit.t("none"));
      }
    } else if (parameter.equals("encoding")) {
      Stream.concat(Stream.ofNullable(file.encoding()), ENCODINGS.stream())
          .forEach(name -> options.put(name, name));
    } else {
      choices.forEach(choice -> options.put(choice, label(parameter, choice)));
    }
    return options;
  }

  private String label(String parameter, String choice) {
    return switch (parameter) {
      case "timeZone" -> choice;
      case "states" -> visit.t("state." + choice.substring(choice.lastIndexOf('=') + 1));
      case "probabilityUnit" -> share(new BigDecimal(choice));
      case "dateOrder", "lastRow", "skipBlankStock" ->
          visit.t("import." + parameter + "." + choice);
      default ->
          choice.equals("1")
              ? visit.t("import.unit.one")
              : visit.t("import.unit.times", Long.parseLong(choice));
    };
  }

  private String share(BigDecimal unit) {
    return visit.t("import.unit.share", Formats.percent(HALF.multiply(unit)));
  }

  private String label(String parameter) {
    if (parameter.endsWith("Unit")) {
      return visit.t("field.unit", label(parameter.replaceFirst("Unit$", "")));
    }
    String field = parameter.replaceFirst("Column$", "");
    return visit.t((visit.language.has("import." + field) ? "import." : "field.") + field);
  }

  /** The forms' label for odds says "%", which a file's bare 0.5 is not. */
  String say(Finding finding) {
    String what =
        visit
            .language
            .explain(finding.what(), campaign.settings().timeZone())
            .replace(visit.t("field.probability"), label("probability"));
    List<Integer> rows = finding.rows();
    return rows.isEmpty()
        ? what
        : visit.t(
            rows.size() == 1 ? "import.at1" : "import.at2",
            what,
            rows.get(0),
            rows.get(rows.size() - 1));
  }
}
