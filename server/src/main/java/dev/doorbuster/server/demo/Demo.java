package dev.doorbuster.server.demo;

import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Role;
import dev.doorbuster.Status;
import dev.doorbuster.Traffic;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.server.http.Tokens;
import dev.doorbuster.server.json.Json;
import dev.doorbuster.server.node.Node;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** Opens a campaign on a node, sends a crowd at it, and checks the answers against the ledger. */
public final class Demo {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final Note NOTE = Note.none().by("demo").as(Role.ADMIN);

  private final Node node;
  private final DemoScenario scenario;
  private final long stock;
  private final int buyers;
  private final PrintWriter out;
  private final String id;

  public Demo(Node node, Kind kind, long stock, int buyers, PrintWriter out) {
    this.node = node;
    this.scenario =
        switch (kind) {
          case SALE -> DemoScenario.SALE;
          case DRAW -> DemoScenario.DRAW;
        };
    this.stock = stock;
    this.buyers = buyers;
    this.out = out;
    this.id =
        "demo-%s-%04x"
            .formatted(STAMP.format(Instant.now()), ThreadLocalRandom.current().nextInt(1 << 16));
  }

  public String campaign() {
    return id;
  }

  /** Prints what the crowd got, and tells whether that is what it should have got. */
  public boolean run(PrintWriter progress) throws InterruptedException {
    Doorbuster doorbuster = node.doorbuster();
    doorbuster.create(id, scenario.settings(), scenario.items(stock), NOTE);
    Status status = doorbuster.status();
    line(
        "Campaign %s: %,d buyers, %,d units, %d HTTP connections (ledger: %s, Redis: %s)",
        id,
        buyers,
        stock,
        Math.min(buyers, DemoCrowd.CONNECTIONS),
        status.dialect(),
        Json.word(status.redis()));
    URI target = URI.create(node.url() + "/v1/campaigns/" + id + "/" + scenario.route);
    DemoCrowd.Result result = sendCrowd(target, progress);
    print(result, doorbuster.campaign(id).traffic());
    return agrees(result.outcomes(), doorbuster.campaign(id).get());
  }

  private DemoCrowd.Result sendCrowd(URI target, PrintWriter progress) throws InterruptedException {
    Tokens tokens = node.tokens();
    String secret =
        tokens != null
            ? tokens.app()
            : node.doorbuster()
                .keys()
                .create(KeySpec.of(id, KeyRole.APP).withCampaigns(List.of(id)), NOTE)
                .secret();
    try {
      return new DemoCrowd(target, secret, scenario, buyers).run(new ProgressBar(progress, buyers));
    } finally {
      if (tokens == null) {
        node.doorbuster().keys().revoke(id, NOTE);
      }
    }
  }

  /** Ends a draw, replays its proof, and tells whether that holds. */
  public boolean endAndVerify() throws IOException {
    Lottery lottery = node.doorbuster().lottery(id);
    lottery.end(NOTE);
    Path file = Files.createTempFile("doorbuster-proof", ".jsonl");
    try {
      try (OutputStream proof = new BufferedOutputStream(Files.newOutputStream(file))) {
        lottery.writeProof(proof);
      }
      Proof proof = Proof.verify(file);
      line("Proof: %s", proof.summary());
      return proof.valid();
    } finally {
      Files.delete(file);
    }
  }

  private void print(DemoCrowd.Result result, Traffic traffic) {
    line("%nOutcomes");
    result.outcomes().forEach(this::count);
    if (result.retries() > 0) {
      count("(calls repeated)", result.retries());
    }
    line("Handled by");
    count("view", traffic.byView());
    count("gate", traffic.byGate());
    count("ledger", traffic.byLedger());
    double seconds = result.took().toNanos() / 1e9;
    line(
        "Rate: %,.0f requests a second over %.1f s, from a cold JVM that also plays the crowd",
        result.micros().getTotalCount() / seconds, seconds);
    line(
        "Latency: median %.1f ms, p99 %.1f ms, max %.1f ms%n",
        result.micros().getValueAtPercentile(50) / 1e3,
        result.micros().getValueAtPercentile(99) / 1e3,
        result.micros().getMaxValue() / 1e3);
  }

  private boolean agrees(Map<String, Long> outcomes, Campaign campaign) {
    long sold = campaign.items().stream().mapToLong(Item::sold).sum();
    Map<String, Long> expected = new TreeMap<>();
    if (scenario == DemoScenario.SALE) {
      expected.put("granted", Math.min(stock, buyers));
      expected.put("sold_out", Math.max(0, buyers - stock));
    } else {
      expected.put("won", sold);
      expected.put("lost", buyers - sold);
    }
    expected.values().removeIf(count -> count == 0);
    boolean agrees =
        expected.equals(outcomes)
            && sold == outcomes.getOrDefault(scenario == DemoScenario.SALE ? "granted" : "won", 0L);
    if (!agrees) {
      line("WRONG: the outcomes should be %s, and the ledger has sold %,d", expected, sold);
    }
    return agrees;
  }

  private void count(String label, long count) {
    line("  %-18s %,11d", label, count);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... values) {
    out.println(String.format(Locale.ROOT, format, values));
  }
}
