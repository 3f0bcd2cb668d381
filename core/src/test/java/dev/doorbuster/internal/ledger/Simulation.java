package dev.doorbuster.internal.ledger;

import static dev.doorbuster.internal.ledger.SimulatedNode.CAMPAIGN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.Auditor;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Creation;
import dev.doorbuster.internal.store.events.EventFeed;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Nodes that sell from one ledger in an order that a seed decides, and what buyers were told. */
final class Simulation implements AutoCloseable {

  /** A claim as a node's answer showed it. */
  record Told(SimulatedNode by, Claim claim) {}

  static final int PHONES = 40;

  final Random random;
  final SimulatedDatabase database;

  /** A replica that has the nodes, and not the campaign. */
  final Path unborn;

  final List<SimulatedNode> nodes = new ArrayList<>();
  final List<Told> told = new ArrayList<>();

  /** The keys of the claims that were answered {@code unavailable}, which promises no commit. */
  final List<String> denied = new ArrayList<>();

  private final Recovery.Options options;
  private final Database inspector;
  private final String prefix;
  private int keys;

  Simulation(long seed, Path folder, Recovery.Options options) throws IOException {
    this(
        seed,
        folder,
        options,
        Settings.sale().userLimit(3L).hold(Duration.ofSeconds(seed % 2 == 0 ? 2 : 600)));
  }

  Simulation(long seed, Path folder, Recovery.Options options, Settings.Builder sale)
      throws IOException {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.database = new SimulatedDatabase(folder);
    this.options = options;
    this.prefix = Long.toHexString(new Random().nextLong());
    this.inspector = Database.open(database.new Pool().dataSource(), database);

    for (int count = 2 + random.nextInt(3); count > 0; count--) {
      start();
    }
    run(400);
    unborn = database.replica();
    nodes.get(0).create(creation(sale.build()));
    run(400);
  }

  static Creation creation(Settings settings) {
    List<ItemSpec> items =
        Stream.of(ItemSpec.of("phone", PHONES), ItemSpec.of("case", 500))
            .map(
                item ->
                    settings.kind() == Kind.DRAW
                        ? item.withProbability(new BigDecimal("0.001"))
                        : item)
            .toList();
    return new Creation(CAMPAIGN, settings, items, Note.none());
  }

  SimulatedNode start() {
    SimulatedNode node = new SimulatedNode(database, options);
    node.pool.validates = random.nextBoolean();
    nodes.add(node);
    return node;
  }

  List<SimulatedNode> awake() {
    List<SimulatedNode> awake =
        new ArrayList<>(nodes.stream().filter(SimulatedNode::awake).toList());
    Collections.shuffle(awake, random);
    return awake;
  }

  SimulatedNode any() {
    return awake().get(0);
  }

  /** Lets time pass with no buyers. */
  void run(long millis) {
    for (long passed = 0; passed < millis; passed += 200) {
      database.pass(200);
      awake().forEach(SimulatedNode::step);
    }
  }

  /** Lets time pass while buyers keep coming. */
  void sell(long millis) {
    for (long passed = 0; passed < millis; passed += 200) {
      for (SimulatedNode node : awake()) {
        switch (random.nextInt(10)) {
          case 0 -> node.look();
          case 1 -> node.discardView();
          case 2, 3 -> followUp(node);
          case 4, 5, 6 -> {
            for (int batch = 1 + random.nextInt(3); batch > 0; batch--) {
              claim(node);
            }
          }
          default -> {}
        }
        // The worker may well come before the round that would warn it.
        if (random.nextBoolean()) {
          node.serve();
        }
      }
      run(200);
    }
  }

  void claim(SimulatedNode node) {
    String key = prefix + "-" + keys++;
    String item = random.nextBoolean() ? "phone" : "case";
    var unused =
        submit(node, Order.of(ClaimRequest.of("user " + random.nextInt(150), item, key)))
            .whenComplete(
                (answer, failure) -> {
                  if (failure instanceof DoorbusterException e && e.code() == Code.UNAVAILABLE) {
                    denied.add(key);
                  }
                });
  }

  /** Has a node grant one more claim, whatever the dice say. */
  void grant(SimulatedNode node) {
    int before = told.size();
    for (int tries = 0; told.size() == before; tries++) {
      assertThat(tries).as("tries for a grant").isLessThan(100);
      claim(node);
      node.serve();
      database.pass(200);
      node.step();
    }
  }

  private void followUp(SimulatedNode node) {
    if (!told.isEmpty()) {
      String id = told.get(random.nextInt(told.size())).claim.id();
      send(
          node,
          random.nextBoolean()
              ? StepCommand.confirm(ConfirmRequest.of(id))
              : StepCommand.cancel(CancelRequest.of(id)));
    }
  }

  void send(SimulatedNode node, Command<?> command) {
    var unused = submit(node, command);
  }

  /** Has a node decide a command now, and returns the answer. */
  <R> R call(SimulatedNode node, Command<R> command) {
    CompletableFuture<R> answer = submit(node, command);
    node.serve();
    for (int rounds = 0; !answer.isDone(); rounds++) {
      assertThat(rounds).as("rounds until an answer").isLessThan(100);
      run(200);
    }
    return answer.join();
  }

  /** Does what a person does once the ledger has waited for long enough. */
  void giveUp() {
    run(1000);
    any().recovery.giveUp(Note.none());
  }

  /** Returns the phones that buyers were told they have, in a sale that takes none back. */
  long phonesPromised() {
    return told.stream()
        .map(Told::claim)
        .filter(claim -> claim.item().equals("phone"))
        .map(Claim::key)
        .distinct()
        .count();
  }

  private <R> CompletableFuture<R> submit(SimulatedNode node, Command<R> command) {
    CompletableFuture<R> answer = node.submit(command);
    var unused =
        answer.thenAccept(
            result -> {
              if (result instanceof Granted granted) {
                told.add(new Told(node, granted.claim()));
              } else if (result instanceof Cancelled cancelled) {
                told.add(new Told(node, cancelled.claim()));
              }
            });
    // Not the stage after it, which would wrap a failure.
    return answer;
  }

  /**
   * Has a node send a commit, and lose its connection before the reply. While it looks for that
   * commit, the world goes on.
   */
  void commitInDoubt(SimulatedNode node, Runnable beforeItLooks) {
    boolean arrives = random.nextInt(3) > 0;
    int[] depth = {0};
    SimulatedDatabase.Hook looking =
        () -> {
          if (node.serving() && depth[0]++ == 0) {
            run(800);
          }
          depth[0]--;
        };
    boolean[] sent = {false};
    node.pool.committing =
        commit -> {
          sent[0] = true;
          commit.end(arrives);
          node.sleepsUntilNanos = Long.MAX_VALUE;
          beforeItLooks.run();
          node.sleepsUntilNanos = 0;
          node.pool.borrowing = looking;
        };
    for (int tries = 0; !sent[0]; tries++) {
      assertThat(tries).as("tries for a commit").isLessThan(100);
      claim(node);
      node.serve();
    }
    node.pool.borrowing = () -> {};
  }

  /** Runs until every node that lives is awake and has nothing more to do. */
  void settle() {
    for (int calm = 0, rounds = 0; calm < 24; rounds++) {
      assertThat(rounds).as("rounds until all is calm").isLessThan(600);
      run(200);
      boolean busy =
          nodes.stream().anyMatch(node -> !node.dead && (!node.awake() || node.recovery.busy()));
      calm = busy ? 0 : calm + 1;
    }
  }

  Snapshot campaign() {
    return inspector
        .readHere(session -> CampaignTable.find(session, CAMPAIGN, null).complete(session, null))
        .snapshot();
  }

  List<Event> events() {
    Snapshot campaign = campaign();
    return inspector.readHere(session -> EventFeed.after(session, campaign, 0, 100_000));
  }

  List<String> violations() {
    return inspector
        .readHere(session -> Auditor.audit(session, CampaignTable.live(session, CAMPAIGN, null)))
        .violations();
  }

  Database inspector() {
    return inspector;
  }

  @Override
  public void close() throws SQLException {
    nodes.forEach(SimulatedNode::close);
    inspector.close();
    database.close();
  }
}
