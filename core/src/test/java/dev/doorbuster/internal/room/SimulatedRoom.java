package dev.doorbuster.internal.room;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.room.Admission;
import dev.doorbuster.internal.rules.room.PassExpiry;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.rules.room.Ticket;
import dev.doorbuster.internal.rules.room.WithPass;
import dev.doorbuster.internal.rules.stock.Order;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The real rules and lobbies, on a ledger in memory and a clock that the test moves. */
final class SimulatedRoom implements Loaded {
  static final long START = Instant.parse("2027-06-18T10:00:00Z").toEpochMilli();
  private static final long POLL_MILLIS = 200;

  final List<Node> nodes = new ArrayList<>();
  final List<Long> admittedAt = new ArrayList<>();
  final SplittableRandom random;
  long now;
  long commits;
  int openMost;
  Snapshot campaign;

  private final Map<String, Admission> admissions = new HashMap<>();
  private final Map<String, Long> filter = new HashMap<>();
  private final TreeMap<Long, Admission> open = new TreeMap<>();

  /** It hears of its own commits at once, and of the others' at its next poll. */
  final class Node implements Lobby.Ledger {
    final Lobby lobby = new Lobby(this, Lobby.admissions(1 << 20), () -> random);
    Snapshot seen = campaign;

    @Override
    public <R> CompletableFuture<R> submit(Command<R> command) {
      R answer = decide(command);
      seen = campaign;
      return completedFuture(answer);
    }

    @Override
    public Snapshot snapshot() {
      return seen;
    }

    @Override
    public Predicate<String> filter(long version) {
      return name -> filter.getOrDefault(name, Long.MAX_VALUE) <= version;
    }
  }

  SimulatedRoom(long seed, Room room, long stock, long earlyMillis) {
    random = new SplittableRandom(seed);
    now = START - earlyMillis;
    Settings settings = Settings.sale().startsAt(Instant.ofEpochMilli(START)).room(room).build();
    campaign =
        Lifecycle.create(
                1, "drop", settings, null, List.of(ItemSpec.of("a", stock)), Note.none(), now, now)
            .after();
    RoomKeys keys = RoomKeys.of(campaign);
    Draft seeded = new Draft(campaign, now);
    seeded.set(
        new RoomKeys(Seed.ofHex("%064x".formatted(seed)), keys.passKey(), keys.cutoff(), false));
    campaign = seeded.after();
    for (int i = 0; i < 3; i++) {
      nodes.add(new Node());
    }
  }

  /** Moves the clock on, by a step that divides the poll's period. */
  void advance(long millis) {
    now += millis;
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if ((now + 50L * i) % POLL_MILLIS == 0) {
        if (Features.dueAt(campaign) <= now) {
          decide(new TickCommand(null));
        }
        node.seen = campaign;
      }
      node.lobby.watch(node.seen, true, now);
    }
  }

  Ticket newTicket() {
    return Ticket.anonymous(
        RoomKeys.of(campaign).ticketKey().threadsHasher(), random.nextLong(), now);
  }

  RoomVisit visit(Ticket ticket, boolean isNew) {
    Node node = nodes.get(random.nextInt(nodes.size()));
    return node.lobby.visit(node.seen, true, now, ticket, isNew).join();
  }

  ClaimResult buy(String user, String pass) {
    return decide(new WithPass<>(Order.of(ClaimRequest.of(user, "a", "k")), "k", pass));
  }

  void edit(Room room) {
    decide(
        new EditCommand(
            campaign.revision(), campaign.settings().toBuilder().room(room).build(), Note.none()));
  }

  <R> R decide(Command<R> command) {
    Draft draft = new Draft(campaign, now, this);
    Features.advance(draft, needs -> {});
    R answer = draft.decide(command);
    Diff diff = Features.finish(draft);
    diff.forEach(PassExpiry.Search.class, (search, found) -> found.seqs().forEach(open::remove));
    diff.forEach(
        Admission.Of.class,
        (of, admission) -> {
          admissions.put(of.ticket(), admission);
          if (admission.open()) {
            filter.put(Admission.filterName(of.ticket()), admission.seq());
            admittedAt.add(now);
            open.put(admission.seq(), admission);
          } else {
            open.remove(admission.seq());
          }
        });
    openMost = Math.max(openMost, open.size());
    campaign = diff.after();
    commits++;
    return answer;
  }

  @Override
  public User user(String user) {
    return User.NEW;
  }

  @Override
  public LedgerRow row(long seq) {
    return null;
  }

  @Override
  public List<LedgerRow> rows() {
    return List.of();
  }

  @Override
  @SuppressWarnings("unchecked")
  public <V> V get(Lookup<V> lookup) {
    if (lookup instanceof PassExpiry.Search) {
      List<Long> due =
          open.values().stream()
              .takeWhile(pass -> pass.expiresAt() <= now)
              .map(Admission::seq)
              .toList();
      Map.Entry<Long, Admission> next =
          open.higherEntry(due.isEmpty() ? 0 : due.get(due.size() - 1));
      return (V)
          new PassExpiry.Found(due, next == null ? Snapshot.NEVER : next.getValue().expiresAt());
    }
    return lookup instanceof Admission.Of of ? (V) admissions.get(of.ticket()) : null;
  }
}
