package dev.doorbuster.server.cli;

import dev.doorbuster.Reinstated;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "reinstate",
    description =
        "Makes the claims and entries again that were kept from a campaign's lost commits.")
final class ReinstateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CAMPAIGN", description = "The campaign.")
  String campaign = "";

  @Mixin EngineOptions options = new EngineOptions();
  @Mixin KeysCommand.NoteOptions why = new KeysCommand.NoteOptions();

  private final Terminal terminal;

  ReinstateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Reinstated result;
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      result = engine.doorbuster().campaign(campaign).reinstate(why.note());
    }
    terminal.out.printf("Reinstated %d claims and entries.%n", result.rows());
    if (result.refused() > 0) {
      terminal.out.printf(
          "%d could not be: see the lines of dev.doorbuster.lost in the nodes' logs.%n",
          result.refused());
    }
    return result.refused() == 0 ? Cli.FINE : Cli.FAILED;
  }
}
