package dev.doorbuster.server.cli;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import dev.doorbuster.server.sheet.ClaimExport;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a campaign's claims to standard output.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CAMPAIGN", description = "The campaign.")
  String campaign = "";

  @Option(names = "--format", paramLabel = "FORMAT", description = "csv (default), xlsx or jsonl.")
  @Nullable String format;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    ClaimExport export = ClaimExport.named(format);
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      CampaignHandle handle = engine.doorbuster().campaign(campaign);
      // Reading it first keeps a misspelt campaign out of the log.
      engine
          .doorbuster()
          .keys()
          .record(
              LogAction.EXPORT_TAKEN,
              handle.get().id(),
              Json.word(export),
              Note.none().as(Role.ADMIN));
      long claims = export.write(handle, new BufferedOutputStream(terminal.bytes));
      terminal.err.println("Exported " + claims + " claims.");
    }
    return Cli.FINE;
  }
}
