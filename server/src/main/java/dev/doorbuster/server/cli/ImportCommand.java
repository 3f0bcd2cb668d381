package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.Sale;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import dev.doorbuster.server.sheet.ClaimImport;
import dev.doorbuster.server.sheet.Column;
import dev.doorbuster.server.sheet.FileReading;
import dev.doorbuster.server.sheet.Finding;
import dev.doorbuster.server.sheet.ImportOptions;
import dev.doorbuster.server.sheet.ItemImport;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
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
  private static final Pattern OPTION =
      Pattern.compile("(?<![\\w\"])([a-z][A-Za-z]*Column|skipBlankStock)\\b");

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

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The character set, such as GB18030 (default: detected).")
  @Nullable String encoding;

  @Option(names = "--skip-blank-stock", description = "Leaves out rows with no stock figure.")
  boolean skipBlankStock;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;
  private final Map<Column, OptionSpec> columnFlags = new EnumMap<>(Column.class);

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Spec
  void addColumnFlags(CommandSpec command) {
    for (Column column : Column.values()) {
      String of = ItemImport.COLUMNS.contains(column) ? "an item's " : "a claim's ";
      OptionSpec flag =
          OptionSpec.builder(flag(column.option()))
              .type(String.class)
              .paramLabel("TITLE")
              .description("The column with " + of + column.field() + ".")
              .build();
      command.addOption(flag);
      columnFlags.put(column, flag);
    }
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
    List<ItemSpec> added = items.preview(handle);
    if (!dryRun) {
      items.addTo(handle, note);
    }
    added.forEach(item -> terminal.out.println(describe(item)));
    summarise(added.size(), items.items().size(), "items");
    if (items.skipped() > 0) {
      terminal.out.println("Left out " + items.skipped() + " rows with no stock figure.");
    }
    return true;
  }

  private boolean addClaims(Sale sale, byte[] bytes, ImportOptions choices, Note note) {
    ClaimImport rows = ClaimImport.inspect(bytes, choices, sale.get());
    if (!report(rows)) {
      return false;
    }
    ImportCounts counts = dryRun ? rows.preview(sale) : rows.addTo(sale, note);
    summarise(counts.imported(), counts.imported() + counts.skipped(), "claims");
    return true;
  }

  private void summarise(long added, long all, String what) {
    terminal.out.printf(
        "%s %d of the file's %d %s to %s.%n",
        dryRun ? "Would add" : "Added", added, all, what, campaign);
  }

  private ImportOptions choices() {
    Map<Column, String> titles = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      String title = Objects.requireNonNull(columnFlags.get(column)).getValue();
      if (title == null) {
        continue;
      }
      if (!(claims ? ClaimImport.COLUMNS : ItemImport.COLUMNS).contains(column)) {
        throw DoorbusterException.invalid(
            flag(column.option()), claims ? "is for items, not for --claims" : "needs --claims");
      }
      titles.put(column, title);
    }
    return new ImportOptions(titles, encoding, skipBlankStock);
  }

  private static String flag(String option) {
    return "--" + option.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  /** Says how the file was read, and tells whether it can be imported. */
  private boolean report(FileReading reading) {
    if (reading.problemCount() > 0) {
      reading.problems().forEach(one -> terminal.err.println("doorbuster: " + withFlags(one)));
      int more = reading.problemCount() - reading.problems().size();
      if (more > 0) {
        terminal.err.println("doorbuster: and " + more + " more");
      }
      return false;
    }
    list(
        "Used columns",
        reading.columns().entrySet().stream()
            .map(used -> used.getKey().field() + " = " + Json.quote(used.getValue())));
    list("Ignored columns", reading.ignoredColumns().stream().map(Json::quote));
    list("Encoding", Stream.ofNullable(reading.encoding()));
    reading.warnings().forEach(warning -> terminal.err.println("Warning: " + withFlags(warning)));
    return true;
  }

  private void list(String heading, Stream<String> entries) {
    String line = entries.collect(Collectors.joining(", "));
    if (!line.isEmpty()) {
      terminal.err.println(heading + ": " + line);
    }
  }

  /** Returns the message, with each option spelt as its flag. */
  private static String withFlags(Finding finding) {
    return OPTION.matcher(finding.message()).replaceAll(name -> flag(name.group()));
  }

  private byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes((claims ? ClaimImport.BYTES_MAX : ItemImport.BYTES_MAX) + 1);
    } catch (IOException e) {
      throw Cli.unreadable(file, e);
    }
  }

  private static String describe(ItemSpec item) {
    BigDecimal odds = item.probability();
    return item.id()
        + ": stock "
        + item.stock()
        + (item.userLimit() == null ? "" : ", " + item.userLimit() + " a user")
        + (odds == null ? "" : ", probability " + odds.toPlainString())
        + (item.tags().isEmpty() ? "" : ", tags " + String.join(" ", item.tags()))
        + (item.startsAt() == null ? "" : ", from " + item.startsAt())
        + (item.endsAt() == null ? "" : ", until " + item.endsAt())
        + (item.name() == null ? "" : ", \"" + item.name() + "\"");
  }
}
