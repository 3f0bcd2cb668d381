package dev.doorbuster.internal.rules.draw;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.Forecast;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.LoadedRows;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.stock.Allowance;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a draw to its end in memory, by the rules that decide real draws, to forecast its prizes.
 *
 * <p>Millions of draws would take too long, so one player stands for many users with the same
 * history. Each of those rolls apart, which keeps a rare prize as likely as it really is.
 */
public final class TrialRun {
  private static final int TRIALS = 9;
  private static final long DAY_MILLIS = 86_400_000;
  private static final int DAYS_MAX = 366;
  private static final int SAMPLES_MAX = 2_000;
  private static final int SAMPLES_MIN = 20;
  private static final int SAMPLES_TIMES_PRIZES = 50_000;

  /** Draws that are spread evenly over the day, by users who have not drawn before. */
  public record Crowd(long drawsPerDay, long drawsPerUser, @Nullable String tier) {
    public Crowd {
      Inputs.range("drawsPerDay", drawsPerDay, 1, 1_000_000_000_000L);
      Inputs.range("drawsPerUser", drawsPerUser, 1, 1_000);
    }
  }

  private final Crowd crowd;
  private final SplittableRandom random;
  private final long from;
  private final long to;
  private final int[] prizes;
  private final Queue<Player> returning = new ArrayDeque<>();
  private final Map<Integer, Instant> ranOut = new HashMap<>();
  private final Snapshot atFirst;
  private Snapshot afterADay;
  private Snapshot campaign;
  private long draws;
  private int players;

  private TrialRun(Snapshot real, long now, Crowd crowd, int number) {
    this.crowd = crowd;
    this.random = new SplittableRandom(number);
    Instant start = real.settings().startsAt();
    this.from = start == null ? now : Math.max(now, start.toEpochMilli());
    this.to = Math.min(from + DAYS_MAX * DAY_MILLIS, real.endDueAt());
    this.prizes = real.items().present().mapToInt(ItemState::no).toArray();
    // With the real seed, a forecast would give away secret moments.
    Seed seed = Seed.ofHex("%064x".formatted(number));
    Snapshot copy = Snapshot.unborn(real.no(), real.id(), real.settings(), seed, from);
    Draft draft = new Draft(copy.with(real.items()), from);
    LimitScopes.renew(draft);
    this.atFirst = draft.after();
    this.afterADay = atFirst;
    this.campaign = atFirst;
  }

  /** Takes a pause as lifted, and every win as confirmed. */
  public static List<Forecast> forecast(Snapshot real, long now, Crowd crowd) {
    Draft draft = new Draft(real, now);
    draft.expectKind(Kind.DRAW);
    draft.expectNotEnded();
    List<TrialRun> runs =
        IntStream.range(0, TRIALS).mapToObj(i -> new TrialRun(real, now, crowd, i)).toList();
    runs.forEach(TrialRun::play);
    return real.items()
        .present()
        .map(
            prize ->
                new Forecast(
                    draft.shown(prize), runs.stream().map(run -> run.result(prize.no())).toList()))
        .toList();
  }

  private Forecast.Trial result(int prize) {
    return new Forecast.Trial(
        atFirst.items().get(prize).untaken() - afterADay.items().get(prize).untaken(),
        ranOut.get(prize),
        campaign.items().get(prize).untaken());
  }

  private long now() {
    return from + (long) ((double) draws * DAY_MILLIS / crowd.drawsPerDay);
  }

  private void play() {
    long samples = SAMPLES_TIMES_PRIZES / Math.max(1, prizes.length);
    samples = Math.max(SAMPLES_MIN, Math.min(SAMPLES_MAX, samples));
    while (now() < to) {
      // Later days get fewer players, so a year costs nine times as much as a day.
      long users = Math.max(1, (crowd.drawsPerDay + draws) / samples);
      Player next = returning.peek();
      Player player = next != null && next.backAt <= now() ? returning.remove() : new Player(users);
      // One who comes to stand for twice as many users takes the place of another.
      if (random.nextLong(users) < player.users) {
        player.users = users;
        visit(player);
      }
    }
  }

  /** Draws while the player has chances, and has one who wants more come back the next day. */
  private void visit(Player player) {
    player.backAt = now() + DAY_MILLIS;
    long before = player.totals.draws();
    while (player.totals.draws() < crowd.drawsPerUser && now() < to) {
      Draft draft = new Draft(campaign, now(), player);
      if (ChanceRules.shortOf(draft, player.id, 1, draft.today()) == null) {
        draw(draft, player);
      } else if (player.totals.draws() == 0) {
        // In such a draw, all chances are given.
        player.totals = player.totals.plusGiven(crowd.drawsPerUser);
      } else {
        if (player.totals.draws() > before) {
          returning.add(player);
        }
        return;
      }
    }
  }

  private void draw(Draft draft, Player player) {
    long others = player.users - 1;
    long rolls = Seed.ROLLS;
    for (int i = 0; i < prizes.length && others > 0 && rolls > 0; i++) {
      int odds = ItemState.odds(draft.item(prizes[i]).spec(), crowd.tier);
      long lucky = successes(others, (double) odds / rolls);
      award(draft, player, prizes[i], lucky);
      others -= lucky;
      rolls -= odds;
    }
    award(draft, player, 0, others);
    draft.decide(DrawCommand.of(DrawRequest.of(player.id, "any").withTier(crowd.tier)));
    player.keep(draft);
    for (ItemState prize : draft.changedItems()) {
      if (prize.untaken() == 0) {
        ranOut.put(prize.no(), Instant.ofEpochMilli(draft.now()));
      }
    }
    campaign = draft.after();
    afterADay = draft.now() < from + DAY_MILLIS ? campaign : afterADay;
    draws += player.users;
  }

  /** Gives users who all rolled one prize what the player would get for that roll. */
  private static void award(Draft draft, Player player, int rolled, long users) {
    for (long left = users; left > 0; ) {
      ItemState prize = Prizes.award(draft, player.id, rolled, player.totals.misses());
      if (prize == null) {
        return;
      }
      long units = Math.min(left, prize.available(draft.settings(), draft.now()));
      draft.set(prize.plus(0, units, 0));
      left -= units;
    }
  }

  /** Draws from the binomial distribution: exactly while the mean is small, else by the normal. */
  private long successes(long tries, double odds) {
    double mean = tries * odds;
    if (mean > 20) {
      long about = Math.round(random.nextGaussian(mean, Math.sqrt(mean * (1 - odds))));
      return Math.max(0, Math.min(tries, about));
    }
    long count = -1;
    for (double at = 0; at <= tries; count++) {
      at += odds == 0 ? tries + 1.0 : 1 + Math.floor(random.nextExponential() / -Math.log1p(-odds));
    }
    return count;
  }

  /** All that the ledger would have of a user. */
  private final class Player extends LoadedRows {
    final String id = Integer.toString(++players);
    final Map<Integer, Long> itemUnits = new HashMap<>();
    final Map<CounterKey, Long> counters = new HashMap<>();
    Totals totals = Totals.NONE;
    long users;
    long backAt;

    Player(long users) {
      this.users = users;
    }

    void keep(Draft draft) {
      Account account = draft.rows().account(id);
      totals = account.totals();
      account.moreItemUnits().forEach((item, units) -> itemUnits.merge(item, units, Long::sum));
      draft.diff().counted().forEach((key, units) -> counters.merge(key, units, Long::sum));
    }

    @Override
    public User user(String user) {
      return new User(totals, List.of());
    }

    @Override
    @SuppressWarnings("unchecked") // Each map has the values of its lookups' type.
    public <V> @Nullable V get(Lookup<V> lookup) {
      return (V) (lookup instanceof Allowance.ItemUnits ? itemUnits : counters.get(lookup));
    }
  }
}
