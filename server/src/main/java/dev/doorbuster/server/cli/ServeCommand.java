package dev.doorbuster.server.cli;

import dev.doorbuster.Status;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Runs a node: the HTTP API and the console.")
final class ServeCommand implements Callable<Integer> {
  @Mixin NodeOptions options = new NodeOptions();

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    StopSignal stop = new StopSignal();
    try (Node node = Node.startWarm(options)) {
      serve(node, stop, terminal);
    }
    return Cli.FINE;
  }

  static void serve(Node node, StopSignal stop, Terminal terminal) throws InterruptedException {
    Status status = node.doorbuster().status();
    terminal.out.printf(
        "Listening on %s (ledger: %s, Redis: %s)%n",
        node.url(), status.dialect(), Json.word(status.redis()));
    if (node.roomUrl() != null) {
      terminal.out.println("Waiting rooms: " + node.roomUrl() + "/rooms/");
    }
    terminal.out.println("Console: " + node.consoleLink());
    if (node.tokenFolder() != null) {
      terminal.out.println("Generated tokens: " + node.tokenFolder() + "/{admin,app,viewer}-token");
    }
    stop.await();
    terminal.err.println("Stopping, once the requests under way are answered.");
  }
}
