package dev.doorbuster.server.cli;

import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "restored",
    description =
        "Declares that the ledger was restored on purpose, so that nodes put nothing back.")
final class RestoredCommand implements Callable<Integer> {
  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  RestoredCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      engine.doorbuster().restored();
    }
    terminal.out.println("The ledger is marked as restored: no node will put later commits back.");
    terminal.out.println("Every campaign that has not ended is paused for lost commits.");
    terminal.out.println(
        "Keys that were revoked since the backup work again. See: doorbuster keys list");
    return Cli.FINE;
  }
}
