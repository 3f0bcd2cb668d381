package dev.doorbuster.server.cli;

import dev.doorbuster.Audit;
import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "audit", description = "Recounts the ledger; exits with 1 if it does not balance.")
final class AuditCommand implements Callable<Integer> {
  private static final int ITEMS_SHOWN_MAX = 20;

  @Parameters(arity = "0..1", paramLabel = "CAMPAIGN", description = "The campaign (default: all).")
  @Nullable String campaign;

  @Mixin EngineOptions options = new EngineOptions();

  private final Terminal terminal;

  AuditCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (PooledEngine engine = PooledEngine.forCommand(options)) {
      Doorbuster doorbuster = engine.doorbuster();
      boolean balanced =
          campaign == null
              ? auditAll(doorbuster)
              : report(campaign, doorbuster.campaign(campaign).audit(), terminal.out);
      return balanced ? Cli.FINE : Cli.FAILED;
    }
  }

  private boolean auditAll(Doorbuster doorbuster) {
    int audited = 0;
    int unbalanced = 0;
    String after = null;
    do {
      Page<Campaign> page = doorbuster.campaigns(Query.all().withAfter(after).withLimit(20));
      for (Campaign each : page.items()) {
        try {
          unbalanced +=
              report(each.id(), doorbuster.campaign(each.id()).audit(), terminal.out) ? 0 : 1;
          audited++;
        } catch (DoorbusterException e) {
          if (e.code() != Code.GONE) { // A serving node may delete one meanwhile.
            throw e;
          }
        }
      }
      after = page.next();
    } while (after != null);
    terminal.out.printf("%d of %d campaigns balance.%n", audited - unbalanced, audited);
    return unbalanced == 0;
  }

  static boolean report(String campaign, Audit audit, PrintWriter out) {
    out.println(
        "Audit of " + campaign + ": " + (audit.balanced() ? "balanced" : "DOES NOT BALANCE"));
    List<Item> shown = audit.items().stream().limit(ITEMS_SHOWN_MAX).toList();
    int width = shown.stream().mapToInt(item -> item.id().length()).reduce(12, Math::max);
    String row = "  %-" + width + "s %13s %13s %13s %13s%n";
    out.printf(row, "item", "stock", "sold", "held", "available");
    shown.forEach(
        item ->
            out.printf(row, item.id(), item.stock(), item.sold(), item.held(), item.available()));
    if (audit.items().size() > shown.size()) {
      out.println("  and " + (audit.items().size() - shown.size()) + " more items");
    }
    audit.violations().forEach(violation -> out.println("  violation: " + violation));
    audit.unchecked().forEach(what -> out.println("  not checked: " + what));
    return audit.balanced();
  }
}
