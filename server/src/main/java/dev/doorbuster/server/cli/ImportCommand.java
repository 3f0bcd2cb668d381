package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import dev.doorbuster.server.sheet.ItemImport;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Adds the items in a CSV or xlsx file to a campaign: all or none.")
final class ImportCommand implements Callable<Integer> {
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

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Note note = Note.because(reason).by(actor).as(Role.ADMIN);
    ItemImport items = ItemImport.of(read());
    if (!items.ignoredColumns().isEmpty()) {
      terminal.err.println(
          "Ignored columns: "
              + items.ignoredColumns().stream().map(Json::quote).collect(Collectors.joining(", ")));
    }
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      CampaignHandle handle = engine.doorbuster().campaign(campaign);
      List<ItemSpec> added = items.preview(handle);
      if (!dryRun) {
        items.addTo(handle, note);
      }
      added.forEach(item -> terminal.out.println(describe(item)));
      terminal.out.printf(
          "%s %d of the file's %d items to %s.%n",
          dryRun ? "Would add" : "Added", added.size(), items.items().size(), campaign);
    }
    return Cli.FINE;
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
