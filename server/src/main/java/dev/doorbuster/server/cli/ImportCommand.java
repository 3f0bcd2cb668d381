package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Adds the items in a CSV or xlsx file to a campaign: all or none.")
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

  @Option(names = "--id-column", paramLabel = "TITLE", description = "The column of ids.")
  String idColumn = "";

  @Option(names = "--stock-column", paramLabel = "TITLE", description = "The column of stock.")
  String stockColumn = "";

  @Option(
      names = "--name-column",
      paramLabel = "TITLE",
      description = "The column of names, or none.")
  String nameColumn = "";

  @Option(
      names = "--user-limit-column",
      paramLabel = "TITLE",
      description = "The column of limits for each user, or none.")
  String userLimitColumn = "";

  @Option(
      names = "--probability-column",
      paramLabel = "TITLE",
      description = "The column of odds, or none.")
  String probabilityColumn = "";

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The character set, such as GB18030 (default: detected).")
  @Nullable String encoding;

  @Option(names = "--skip-blank-stock", description = "Leaves out rows with no stock figure.")
  boolean skipBlankStock;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Note note = Note.because(reason).by(actor).as(Role.ADMIN);
    byte[] bytes = read();
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      CampaignHandle handle = engine.doorbuster().campaign(campaign);
      ItemImport items = ItemImport.inspect(bytes, choices(), handle.get());
      if (!report(items)) {
        return Cli.BAD_INPUT;
      }
      List<ItemSpec> added = items.preview(handle);
      if (!dryRun) {
        items.addTo(handle, note);
      }
      added.forEach(item -> terminal.out.println(describe(item)));
      terminal.out.printf(
          "%s %d of the file's %d items to %s.%n",
          dryRun ? "Would add" : "Added", added.size(), items.items().size(), campaign);
      if (items.skipped() > 0) {
        terminal.out.println("Left out " + items.skipped() + " rows with no stock figure.");
      }
    }
    return Cli.FINE;
  }

  private ImportOptions choices() {
    return new ImportOptions(
        Map.of(
            Column.ID, idColumn,
            Column.STOCK, stockColumn,
            Column.NAME, nameColumn,
            Column.USER_LIMIT, userLimitColumn,
            Column.PROBABILITY, probabilityColumn),
        encoding,
        skipBlankStock);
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
    return OPTION
        .matcher(finding.message())
        .replaceAll(
            name -> "--" + name.group().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT));
  }

  private byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(ItemImport.BYTES_MAX + 1);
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
        + (item.name() == null ? "" : ", \"" + item.name() + "\"");
  }
}
