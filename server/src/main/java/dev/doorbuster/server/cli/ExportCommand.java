package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import dev.doorbuster.server.sheet.ExportRequest;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Writes a campaign's claims, or entries, to standard output.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CAMPAIGN", description = "The campaign.")
  String campaign = "";

  @Option(names = "--format", paramLabel = "FORMAT", description = "csv (default), xlsx or jsonl.")
  @Nullable String format;

  @Option(names = "--of", paramLabel = "LIST", description = "claims (default) or entries.")
  @Nullable String of;

  @Option(names = "--user", paramLabel = "USER", description = "Only this user's.")
  @Nullable String user;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "With --user, only those with this idempotency key.")
  @Nullable String key;

  @Option(names = "--item", paramLabel = "ITEM", description = "Only this item's.")
  @Nullable String item;

  @Option(names = "--state", paramLabel = "STATE", description = "Only those in this state.")
  @Nullable String state;

  @Option(names = "--codes", description = "Adds the codes of claims.")
  boolean codes;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Map<String, @Nullable String> flags = new HashMap<>();
    flags.put("format", format);
    flags.put("of", of);
    flags.put("user", user);
    flags.put("key", key);
    flags.put("item", item);
    flags.put("state", state);
    flags.put("codes", Boolean.toString(codes));
    ExportRequest export = ExportRequest.of(flags::get);
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      CampaignHandle handle = engine.doorbuster().campaign(campaign);
      // Reading it first keeps a misspelt campaign out of the log.
      engine
          .doorbuster()
          .keys()
          .record(
              LogAction.EXPORT_TAKEN,
              handle.get().id(),
              export.detail(),
              Note.none().as(Role.ADMIN));
      long rows =
          export.write(engine.doorbuster(), campaign, new BufferedOutputStream(terminal.bytes));
      terminal.err.println("Exported " + rows + " " + Json.word(export.listing()) + ".");
    }
    return Cli.FINE;
  }
}
