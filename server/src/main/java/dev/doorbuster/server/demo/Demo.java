package dev.doorbuster.server.demo;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Role;
import dev.doorbuster.Sale;
import dev.doorbuster.Status;
import dev.doorbuster.Traffic;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.http.Tokens;
import dev.doorbuster.server.node.Node;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** Opens a campaign, sends a crowd at it, and checks the answers against the ledger. */
public final class Demo {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final Duration RAFFLE_PATIENCE = Duration.ofMinutes(5);
  static final Note NOTE = Note.none().by("demo").as(Role.ADMIN);

  private final DoorbusterApi doorbuster;
  private final DemoPlan plan;
  private final PrintWriter out;
  private final String id;

  public Demo(DoorbusterApi doorbuster, DemoPlan plan, PrintWriter out) {
    this.doorbuster = doorbuster;
    this.plan = plan;
    this.out = out;
    this.id =
        "demo-%s-%04x"
            .formatted(STAMP.format(Instant.now()), ThreadLocalRandom.current().nextInt(1 << 16));
  }

  public String campaign() {
    return id;
  }

  public void open() {
    doorbuster.create(id, plan.settings(), plan.scenario().items(plan.stock()), NOTE);
  }

  /** Like {@link #run}, with what only a node in this JVM can tell. */
  public boolean runOn(Node node, PrintWriter progress) throws InterruptedException {
    Status status = node.doorbuster().status();
    line("Ledger: %s, Redis: %s", status.dialect(), Json.word(status.redis()));
    line("The node is a cold JVM that also plays the crowd.");
    Tokens tokens = node.tokens();
    KeySpec key = KeySpec.of(id, KeyRole.APP).withCampaigns(List.of(id));
    String secret = tokens != null ? tokens.app() : doorbuster.keys().create(key, NOTE).secret();
    try {
      boolean fine =
          plan.scenario() == DemoScenario.ROOM
              ? runThroughRoom(node, secret, progress)
              : run(List.of(node.url()), secret, progress);
      Traffic traffic = node.doorbuster().campaign(id).traffic();
      line("Handled by");
      count("view", traffic.byView());
      count("gate", traffic.byGate());
      count("ledger", traffic.byLedger());
      out.println();
      return fine;
    } finally {
      if (tokens == null) {
        doorbuster.keys().revoke(id, NOTE);
      }
    }
  }

  private boolean runThroughRoom(Node node, String secret, PrintWriter progress)
      throws InterruptedException {
    line("Campaign %s: %,d visitors, %,d units", id, plan.buyers(), plan.stock());
    DemoCrowd.Result result =
        new RoomCrowd(
                URI.create(node.roomUrl() + "/rooms/" + id + "/visit"),
                URI.create(node.url() + "/v1/campaigns/" + id + "/claims"),
                secret,
                plan.buyers())
            .run(new ProgressBar(progress, plan.buyers()));
    print(result);
    line("Room: %,d visitors reached the shop%n", doorbuster.campaign(id).roomStatus().admitted());
    return agrees(result.outcomes(), doorbuster.campaign(id).get());
  }

  /** Prints what the crowd got, and tells whether that is what it should have got. */
  public boolean run(List<String> urls, String secret, PrintWriter progress)
      throws InterruptedException {
    line(
        "Campaign %s: %,d buyers, %,d units, %d at a time",
        id, plan.buyers(), plan.stock(), Math.min(plan.buyers(), DemoCrowd.CONNECTIONS));
    List<URI> targets =
        urls.stream()
            .map(url -> URI.create(url.replaceAll("/+$", "") + "/v1/campaigns/" + id))
            .toList();
    DemoCrowd.Result result =
        new DemoCrowd(targets, secret, plan).run(new ProgressBar(progress, plan.buyers()));
    print(result);
    if (plan.scenario() == DemoScenario.RAFFLE) {
      drawRaffle(doorbuster.sale(id));
    }
    return agrees(result.outcomes(), doorbuster.campaign(id).get());
  }

  /** Ends the campaign, lets its holds go, and deletes it. */
  public void delete() {
    CampaignHandle campaign = doorbuster.campaign(id);
    campaign.end(NOTE);
    List<Claim> held;
    do {
      held = campaign.claims(Query.all().withState(ClaimState.HELD)).items();
      held.stream()
          .map(claim -> campaign.cancelAsync(CancelRequest.of(claim.id())).toCompletableFuture())
          .toList()
          .forEach(CompletableFuture::join);
    } while (!held.isEmpty());
    campaign.delete();
    line("Deleted %s", id);
  }

  /** Waits for the close, draws, and waits until every unit is offered or nobody is left. */
  private void drawRaffle(Sale sale) throws InterruptedException {
    Instant closesAt = requireNonNull(sale.get().settings().raffle()).closesAt();
    line("Entries close at %s", closesAt);
    await(closesAt, "close", () -> sale.get().entriesHash() != null);
    sale.drawRaffle(Long.toHexString(ThreadLocalRandom.current().nextLong()), NOTE);
    await(
        Instant.now(),
        "make its offers",
        () ->
            sale.get().items().stream()
                .allMatch(item -> item.available() == 0 || item.waiting() == 0));
    Item phone = sale.get().items().get(0);
    line(
        "Drawn: %,d winners hold a unit, and %,d wait as alternates%n",
        phone.held(), phone.waiting());
  }

  private static void await(Instant due, String what, BooleanSupplier done)
      throws InterruptedException {
    while (!done.getAsBoolean()) {
      if (Instant.now().isAfter(due.plus(RAFFLE_PATIENCE))) {
        throw new DoorbusterException(Code.UNAVAILABLE, "the raffle did not " + what + " in time");
      }
      Thread.sleep(100);
    }
  }

  /** Ends a draw or a raffle, replays its proof, and tells whether that holds. */
  public boolean endAndVerify() throws IOException {
    Lottery lottery = doorbuster.lottery(id);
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

  private void print(DemoCrowd.Result result) {
    line("%nOutcomes");
    result.outcomes().forEach(this::count);
    if (result.retries() > 0) {
      count("(calls repeated)", result.retries());
    }
    double seconds = result.took().toNanos() / 1e9;
    long requests = result.calls().getTotalCount() + result.payments().getTotalCount();
    line("Rate: %,.0f requests a second over %.1f s", requests / seconds, seconds);
    latency("Latency", result.calls());
    if (plan.checkout()) {
      line("Paid orders: %,.0f a second", result.outcomes().getOrDefault("paid", 0L) / seconds);
      latency("Latency of payments", result.payments());
    }
    out.println();
  }

  private void latency(String label, Histogram micros) {
    line(
        "%s: median %.1f ms, p99 %.1f ms, max %.1f ms",
        label,
        micros.getValueAtPercentile(50) / 1e3,
        micros.getValueAtPercentile(99) / 1e3,
        micros.getMaxValue() / 1e3);
  }

  private boolean agrees(Map<String, Long> outcomes, Campaign campaign) {
    DemoScenario scenario = plan.scenario();
    long stock = plan.stock();
    long buyers = plan.buyers();
    long taken = campaign.items().stream().mapToLong(item -> item.sold() + item.held()).sum();
    long entered = taken + campaign.items().stream().mapToLong(Item::waiting).sum();
    Map<String, Long> expected =
        new TreeMap<>(
            switch (scenario) {
              case SALE ->
                  Map.of(plan.checkout() ? "paid" : "granted", taken, "sold_out", buyers - taken);
              case ROOM -> Map.of("granted", taken, "told_sold_out", buyers - taken);
              case DRAW -> Map.of("won", taken, "lost", buyers - taken);
              // On a slow machine, the last of the crowd come after the close.
              case RAFFLE -> Map.of("entered", entered, "not_started", buyers - entered);
            });
    expected.values().removeIf(count -> count == 0);
    long due =
        switch (scenario) {
          case SALE, ROOM -> Math.min(stock, buyers);
          case DRAW -> Math.min(stock, taken);
          case RAFFLE -> Math.min(stock, entered);
        };
    boolean agrees = expected.equals(outcomes) && taken == due;
    if (!agrees) {
      line("WRONG: the ledger has granted %,d of a due %,d, which means %s", taken, due, expected);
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
