package dev.doorbuster.server.cli;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.demo.Demo;
import dev.doorbuster.server.demo.DemoScenario;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Runs a node, sends a crowd at it over HTTP, and audits the result.")
final class DemoCommand implements Callable<Integer> {
  private static final long STOCK_MAX = 1_000_000_000_000L;

  @Option(names = "--kind", paramLabel = "KIND", description = "sale (default), draw or raffle.")
  String kind = "sale";

  @Option(names = "--stock", paramLabel = "N", description = "The units or prizes (default: 1000).")
  long stock = 1_000;

  @Option(
      names = "--buyers",
      paramLabel = "N",
      description = "The buyers, who call once each (default: 100000).")
  int buyers = 100_000;

  @Option(names = "--keep", description = "Goes on serving afterwards.")
  boolean keep;

  @Mixin NodeOptions options = new NodeOptions();

  private final Terminal terminal;

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException, IOException {
    DemoScenario chosen = Values.choice(kind, DemoScenario.class).orThrow("--kind");
    if (stock < 0 || stock > STOCK_MAX) {
      throw DoorbusterException.invalid("--stock", stock + " is not between 0 and " + STOCK_MAX);
    }
    if (buyers < 1) {
      throw DoorbusterException.invalid("--buyers", buyers + " is not 1 or more");
    }
    // A demo can run beside a serving node.
    if (keep) {
      options.fallBackToFreePort();
    } else {
      options.useFreePort();
    }
    try (Node node = Node.start(options)) {
      Demo demo = new Demo(node, chosen, stock, buyers, terminal.out);
      boolean fine = demo.run(terminal.err);
      fine &=
          AuditCommand.report(
              demo.campaign(), node.doorbuster().campaign(demo.campaign()).audit(), terminal.out);
      if (keep) {
        terminal.out.println();
        ServeCommand.serve(node, new StopSignal(), terminal);
      } else if (chosen != DemoScenario.SALE) {
        fine &= demo.endAndVerify();
      }
      return fine ? Cli.FINE : Cli.FAILED;
    }
  }
}
