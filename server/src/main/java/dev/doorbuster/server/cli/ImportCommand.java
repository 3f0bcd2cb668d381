package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Release;
import dev.doorbuster.Role;
import dev.doorbuster.Sale;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Adds the items, or claims, in a CSV, xlsx or JSON Lines file to a campaign.")
final class ImportCommand implements Callable<Integer> {
  private static final Map<String, String> HELP =
      Map.of(
          "encoding", "The character set, such as GB18030 (default: detected).",
          "dateOrder", "dmy or mdy, for dates that could be either.",
          "timeZone", "The zone of times with no offset (default: the campaign's).",
          "lastRow", "total or data, for a last row that is the sum of the others.",
          "states", "What the file's words mean, such as open=held,done=confirmed.",
          "skipBlankStock", "Leaves out rows with no stock figure.");

  @Parameters(index = "0", paramLabel = "CAMPAIGN", description = "The campaign, which must exist.")
  String campaign = "";

  @Parameters(index = "1", paramLabel = "FILE", description = "The spreadsheet.")
  Path file = Path.of("");

  @Option(
      names = "--dry-run",
      description = "Checks the file and shows its items, and changes nothing.")
  boolean dryRun;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the events.")
  @Nullable String reason;

  @Option(names = "--actor", paramLabel = "NAME", description = "Who, for the events.")
  @Nullable String actor;

  @Option(
      names = "--claims",
      description = "The file has claims from before Doorbuster, not items.")
  boolean claims;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;
  private final Map<String, OptionSpec> flags = new LinkedHashMap<>();

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Spec
  void addFlags(CommandSpec command) {
    for (List<Column> columns : List.of(ItemImport.COLUMNS, ClaimImport.COLUMNS)) {
      String whose = columns.contains(Column.ID) ? "an item's " : "a claim's ";
      for (String name : ImportOptions.parameters(columns)) {
        flags.computeIfAbsent(name, absent -> option(name, whose));
      }
    }
    flags.values().forEach(command::addOption);
  }

  private static OptionSpec option(String name, String whose) {
    String what = whose + name.replaceFirst("(Column|Unit)$", "");
    boolean column = name.endsWith("Column");
    return OptionSpec.builder(flag(name))
        .type(name.equals("skipBlankStock") ? Boolean.class : String.class)
        .paramLabel(column ? "TITLE" : "VALUE")
        .description(
            HELP.getOrDefault(
                name,
                column ? "The column with " + what + "." : "What " + what + " is multiplied by."))
        .build();
  }

  @Override
  public Integer call() {
    Note note = Note.because(reason).by(actor).as(Role.ADMIN);
    ImportOptions choices = choices();
    byte[] bytes = read();
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      boolean done =
          claims
              ? addClaims(engine.doorbuster().sale(campaign), bytes, choices, note)
              : addItems(engine.doorbuster().campaign(campaign), bytes, choices, note);
      return done ? Cli.FINE : Cli.BAD_INPUT;
    }
  }

  private boolean addItems(CampaignHandle handle, byte[] bytes, ImportOptions choices, Note note) {
    ItemImport items = ItemImport.inspect(bytes, choices, handle.get());
    if (!report(items)) {
      return false;
    }
    handle.checkItems(items.items());
    List<ItemSpec> added = items.added();
    if (!dryRun) {
      items.addTo(handle, note);
    }
    added.forEach(item -> terminal.out.println(describe(item)));
    summarise(added.size(), items.items().size(), "items");
    return true;
  }

  private boolean addClaims(Sale sale, byte[] bytes, ImportOptions choices, Note note) {
    try (ClaimImport rows = ClaimImport.inspect(bytes, choices, sale.get())) {
      if (!report(rows)) {
        return false;
      }
      ImportCounts counts = dryRun ? sale.checkClaims(rows.claims()) : rows.addTo(sale, note);
      summarise(counts.imported(), counts.imported() + counts.skipped(), "claims");
      return true;
    }
  }

  private void summarise(long added, long all, String what) {
    terminal.out.printf(
        "%s %d of the file's %d %s to %s.%n",
        dryRun ? "Would add" : "Added", added, all, what, campaign);
  }

  private ImportOptions choices() {
    List<Column> columns = claims ? ClaimImport.COLUMNS : ItemImport.COLUMNS;
    Map<String, String> given = new LinkedHashMap<>();
    flags.forEach(
        (name, flag) -> {
          Object value = flag.getValue();
          if (value != null && !ImportOptions.parameters(columns).contains(name)) {
            throw DoorbusterException.invalid(
                flag(name), claims ? "is for items, not for --claims" : "needs --claims");
          }
          given.put(name, Objects.toString(value, ""));
        });
    return new ImportOptions(columns, given::get);
  }

  private static String flag(String option) {
    return "--" + option.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  /** Says how the file was read, and tells whether it can be imported. */
  private boolean report(FileReading<?> reading) {
    List<String> refusal = reading.findings.lines(ImportCommand::flag);
    refusal.forEach(line -> terminal.err.println("doorbuster: " + line));
    if (!refusal.isEmpty()) {
      return false;
    }
    list(
        "Used columns",
        reading.columns().entrySet().stream()
            .map(used -> used.getKey().field + " = " + Json.quote(used.getValue())));
    list("Ignored columns", reading.ignoredColumns().stream().map(Json::quote));
    list("Encoding", Stream.ofNullable(reading.encoding()));
    list(
        "Rows passed over",
        Stream.of(FileReading.PassedOver.values())
            .filter(why -> reading.count(why) > 0)
            .map(why -> reading.count(why) + " " + describe(why)));
    return true;
  }

  private void list(String heading, Stream<String> entries) {
    String line = entries.collect(Collectors.joining(", "));
    if (!line.isEmpty()) {
      terminal.err.println(heading + ": " + line);
    }
  }

  private byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      int max = claims ? ClaimImport.BYTES_MAX : ItemImport.BYTES_MAX;
      return in.readNBytes(max + 1);
    } catch (IOException e) {
      throw Cli.unreadable(file, e);
    }
  }

  private static String describe(FileReading.PassedOver why) {
    return switch (why) {
      case TOTAL -> "as a total";
      case NO_STOCK -> "with no stock figure";
      case UNKNOWN_ITEM -> "as no item of the campaign";
      case ADDED -> "added to another line of the order";
    };
  }

  private static String describe(ItemSpec item) {
    Release release = item.release();
    BigDecimal odds = item.probability();
    return item.id()
        + ": stock "
        + item.stock()
        + (item.userLimit() == null ? "" : ", " + item.userLimit() + " a user")
        + (odds == null ? "" : ", probability " + odds.toPlainString())
        + (item.tags().isEmpty() ? "" : ", tags " + String.join(" ", item.tags()))
        + (item.startsAt() == null ? "" : ", from " + item.startsAt())
        + (item.endsAt() == null ? "" : ", until " + item.endsAt())
        + (release == null
            ? ""
            : ", %d every %s from %s"
                .formatted(release.units(), Values.format(release.every()), release.from()))
        + (item.name() == null ? "" : ", \"" + item.name() + "\"");
  }
}
