package dev.doorbuster.server.cli;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.demo.Demo;
import dev.doorbuster.server.demo.DemoPlan;
import dev.doorbuster.server.demo.DemoScenario;
import dev.doorbuster.server.demo.StandingLine;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description =
        "Sends a crowd over HTTP, at a new node or at your servers, and audits the result.")
final class DemoCommand implements Callable<Integer> {
  private static final long STOCK_MAX = 1_000_000_000_000L;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "sale (default), draw, raffle or room.")
  String kind = "sale";

  @Option(names = "--stock", paramLabel = "N", description = "The units or prizes (default: 1000).")
  long stock = 1_000;

  @Option(
      names = "--buyers",
      paramLabel = "N",
      description = "The buyers, who call once each (default: 100000).")
  int buyers = 100_000;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The buyers who arrive each second (default: as many as get answers).")
  @Nullable Integer rate;

  @Option(names = "--checkout", description = "Has each winner of a sale hold, and then pay.")
  boolean checkout;

  @Option(
      names = "--url",
      paramLabel = "URL",
      split = ",",
      description = "Running servers to call, with an admin's token or key in --admin-token.")
  List<String> urls = new ArrayList<>();

  @Option(names = "--keep", description = "Keeps the campaign open, and a new node serving.")
  boolean keep;

  @Spec @Nullable CommandSpec command;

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
    if (rate != null && rate < 1) {
      throw DoorbusterException.invalid("--rate", rate + " is not 1 or more");
    }
    if (checkout && chosen != DemoScenario.SALE) {
      throw DoorbusterException.invalid("--checkout", "is only for a sale");
    }
    if (chosen == DemoScenario.ROOM) {
      if (rate != null || !urls.isEmpty()) {
        throw DoorbusterException.invalid(rate != null ? "--rate" : "--url", "is not for a room");
      }
      options.openRoomToOneAddress();
    }
    DemoPlan plan = new DemoPlan(chosen, stock, buyers, rate, checkout);
    return (urls.isEmpty() ? onNewNode(plan) : onServers(plan)) ? Cli.FINE : Cli.FAILED;
  }

  private boolean onNewNode(DemoPlan plan) throws InterruptedException, IOException {
    // A demo can run beside a serving node.
    if (keep) {
      options.fallBackToFreePort();
    } else {
      options.useFreePort();
    }
    try (Node node = Node.start(options)) {
      Demo demo = new Demo(node.doorbuster(), plan, terminal.out);
      demo.open();
      boolean fine = demo.runOn(node, terminal.err);
      fine &= check(demo, plan, node.doorbuster());
      if (keep) {
        terminal.out.println();
        String live = demo.campaign() + "-live";
        try (StandingLine line =
            plan.scenario() == DemoScenario.ROOM
                ? new StandingLine(node.doorbuster(), live)
                : null) {
          if (line != null) {
            terminal.out.println("Join the line: " + node.roomUrl() + "/rooms/" + live);
          }
          ServeCommand.serve(node, new StopSignal(), terminal);
        }
      }
      return fine;
    }
  }

  private boolean onServers(DemoPlan plan) throws InterruptedException, IOException {
    refuseFlagsOfANode();
    String secret = options.adminToken;
    if (secret == null) {
      throw DoorbusterException.invalid(
          "--admin-token", "is required with --url: give an admin's token or key");
    }
    try (DoorbusterClient client = DoorbusterClient.builder().urls(urls).key(secret).build()) {
      // The crowd would lose time on such a node, and the figures would mislead.
      client
          .readiness()
          .forEach(
              (url, ready) -> {
                if (!ready) {
                  throw new DoorbusterException(
                      Code.UNAVAILABLE, url + " cannot be reached, or is not ready");
                }
              });
      Demo demo = new Demo(client, plan, terminal.out);
      demo.open();
      Runnable cleanUp = keep ? () -> {} : demo::delete;
      Thread onSignal = new Thread(cleanUp);
      Runtime.getRuntime().addShutdownHook(onSignal);
      try (Closeable deleting = () -> cleanUpUnlessStopping(onSignal, cleanUp)) {
        boolean fine = demo.run(urls, secret, terminal.err);
        return check(demo, plan, client) && fine;
      }
    }
  }

  private static void cleanUpUnlessStopping(Thread onSignal, Runnable cleanUp) {
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException stopping) {
      // The hook needs the client to stay open.
      while (true) {
        LockSupport.park();
      }
    }
    cleanUp.run();
  }

  private void refuseFlagsOfANode() {
    CommandSpec spec = requireNonNull(command);
    CommandSpec ofNode = requireNonNull(spec.mixins().get("options"));
    for (OptionSpec flag : spec.commandLine().getParseResult().matchedOptions()) {
      String name = flag.longestName();
      if (ofNode.findOption(name) != null && !name.equals("--admin-token")) {
        throw DoorbusterException.invalid(name, "is for a new node, and --url starts none");
      }
    }
  }

  private boolean check(Demo demo, DemoPlan plan, DoorbusterApi doorbuster) throws IOException {
    String id = demo.campaign();
    boolean balanced = AuditCommand.report(id, doorbuster.campaign(id).audit(), terminal.out);
    boolean hasProof =
        plan.scenario() == DemoScenario.DRAW || plan.scenario() == DemoScenario.RAFFLE;
    return (keep || !hasProof || demo.endAndVerify()) && balanced;
  }
}
