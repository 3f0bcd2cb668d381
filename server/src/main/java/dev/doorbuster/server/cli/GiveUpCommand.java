package dev.doorbuster.server.cli;

import dev.doorbuster.Status;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "give-up",
    description =
        "Stops waiting for the nodes that have not reported since a failover, and pauses all campaigns.")
final class GiveUpCommand implements Callable<Integer> {
  /** Nodes that are running notice a move within this. */
  private static final long ANSWER_MILLIS = 3000;

  @Mixin EngineOptions options = new EngineOptions();
  @Mixin KeysCommand.NoteOptions why = new KeysCommand.NoteOptions();

  private final Terminal terminal;

  GiveUpCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    List<String> names;
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      // This command may be the first to find the new server.
      if (engine.doorbuster().status().ledger() == Status.Ledger.WAITING) {
        Thread.sleep(ANSWER_MILLIS);
      }
      names = engine.doorbuster().giveUp(why.note());
    }
    terminal.out.println(
        names.isEmpty()
            ? "The ledger is waiting for no node."
            : "Gave up on "
                + String.join(", ", names)
                + ". Every campaign that has not ended is paused for lost commits.");
    return Cli.FINE;
  }
}
