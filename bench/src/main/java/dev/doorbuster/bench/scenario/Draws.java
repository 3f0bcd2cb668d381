package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Drawn;
import dev.doorbuster.Guarantee;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Lottery;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Draws against grants, and a user's late draws against their first. Every draw wins a prize. */
final class Draws {
  private static final String FULL = "full_wheel";
  private static final String VIP = "vip";
  private static final String FIRST = "first_draw";
  private static final String SECOND = "second_draw";
  private static final String LATE = "draw_10000";
  private static final List<ItemSpec> PRIZES =
      List.of(
          ItemSpec.of("phone", 3).withProbability(new BigDecimal("0.0005")),
          ItemSpec.of("mug", Shop.PLENTY).withProbability(new BigDecimal("0.1")),
          ItemSpec.of("coupon", Shop.PLENTY));

  private static final int LONE_DRAWS_PER_SECOND_MAX = 10_000;

  private Draws() {}

  static void run(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    Contender crowd =
        Contender.tuned(
            DOORBUSTER,
            "in flight",
            Shop.IN_FLIGHT,
            inFlight ->
                pace -> {
                  Lottery wheel = open(shop, chances(10, 3).rateLimit(Shop.RATE_LIMIT));
                  return audited(wheel, drawing(wheel, inFlight, Ids::random))
                      .checked(sample -> shop.checkRedis());
                });

    // No rate limit here, since one user draws again and again.
    Lottery wheel = open(shop, chances(1_000_000, 1_000_000));
    String regular = Ids.random();
    int history = stage.plan().scaled(10_000) - 1;
    Sample earlier = drawing(wheel, 256, () -> regular).run(Shop.untilDone(history));
    Checks.equal("the regular's earlier draws", earlier.expected(), history);

    stage
        .contest()
        .run(
            crowd,
            Contender.tuned(
                FULL, "in flight", Shop.IN_FLIGHT, inFlight -> pace -> fullWheel(shop, inFlight)),
            shop.grants("grants"),
            oneAtATime(FIRST, pace -> lone(wheel, Ids::random)),
            oneAtATime(SECOND, pace -> lone(wheel, afterOneDraw(wheel, pace))),
            oneAtATime(LATE, pace -> lone(wheel, () -> regular)));
    Report report = stage.report();
    report.atLeast(
        "rate over that of grants", report.rate(DOORBUSTER) / report.rate("grants"), 0.7);
    report.atLeast(
        "full_wheel's rate over a plain one's", report.rate(FULL) / report.rate(DOORBUSTER), 0.7);
    report.atLeast(
        "a user's 10,000th draw's rate over second draws' (1, less a tenth for noise)",
        report.rate(LATE) / report.rate(SECOND),
        0.9);
  }

  /** Tiers, a guarantee, windows, secret and plain releases, and a daily limit on a tag. */
  private static Trial fullWheel(Shop shop, int inFlight) {
    Instant start = Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
    Settings settings =
        chances(10, 3)
            .rateLimit(Shop.RATE_LIMIT)
            .userLimit(1)
            .fallback("coupon")
            .tiers(List.of(VIP))
            .guarantee(new Guarantee(2, "mug"))
            .oddsEdits(OddsEdits.PAUSED_ONLY)
            .limits(List.of(Limit.of("daily", 1).withTag("goods").withDaily(true)))
            .build();
    List<ItemSpec> prizes =
        List.of(
            PRIZES
                .get(0)
                .withTags(List.of("goods"))
                .withTiers(Map.of(VIP, new BigDecimal("0.001")))
                .withRelease(Release.of(start, Duration.ofDays(1), 1).withSecret(true)),
            PRIZES
                .get(1)
                .withTags(List.of("goods"))
                .withStartsAt(start)
                .withEndsAt(start.plus(Duration.ofDays(7)))
                .withRelease(Release.of(start, Duration.ofHours(1), Shop.PLENTY / 100)),
            PRIZES.get(2));
    String id = "wheel-" + Ids.random();
    shop.engine().create(id, settings, prizes);
    Lottery wheel = shop.engine().lottery(id);
    Supplier<DrawRequest> request =
        () ->
            DrawRequest.of(Ids.random(), Ids.random())
                .withTier(ThreadLocalRandom.current().nextInt(4) == 0 ? VIP : null);
    return audited(
            wheel, Load.async(inFlight, () -> wheel.drawAsync(request.get()), Draws::isNewWin))
        .checked(sample -> shop.checkRedis());
  }

  private static Settings.Builder chances(long total, long perDay) {
    return Settings.draw().chancesTotal(total).chancesPerDay(perDay);
  }

  private static Lottery open(Shop shop, Settings.Builder settings) {
    String id = "wheel-" + Ids.random();
    shop.engine().create(id, settings.userLimit(1).fallback("coupon").build(), PRIZES);
    return shop.engine().lottery(id);
  }

  private static Load drawing(Lottery wheel, int inFlight, Supplier<String> user) {
    return Load.async(
        inFlight, () -> wheel.drawAsync(DrawRequest.of(user.get(), Ids.random())), Draws::isNewWin);
  }

  private static Contender oneAtATime(String name, Trial.Setup setup) {
    return Contender.of(name, "1 thread", setup).untimed();
  }

  private static Trial lone(Lottery wheel, Supplier<String> user) {
    return audited(
        wheel,
        Load.blocking(1, () -> isNewWin(wheel.draw(DrawRequest.of(user.get(), Ids.random())))));
  }

  /** Returns more users than a trial needs, each of whom has drawn once. */
  private static Supplier<String> afterOneDraw(Lottery wheel, Pace pace) throws Exception {
    Queue<String> users = new ConcurrentLinkedQueue<>();
    Supplier<String> newcomer =
        () -> {
          String user = Ids.random();
          users.add(user);
          return user;
        };
    long count = LONE_DRAWS_PER_SECOND_MAX * pace.time().toMillis() / 1000;
    Sample first = drawing(wheel, 256, newcomer).run(Shop.untilDone(count));
    Checks.stored("first draws", users.size(), first);
    return users::remove;
  }

  private static Trial audited(Lottery wheel, Load load) {
    long before = wheel.get().draws();
    return Trial.of(load)
        .checked(
            sample -> {
              Checks.stored("draws", wheel.get().draws() - before, sample);
              Checks.stored("prizes", Shop.audited(wheel) - before, sample);
            });
  }

  private static boolean isNewWin(DrawResult result) {
    return result instanceof Drawn drawn && !drawn.repeated() && drawn.draw().claim() != null;
  }
}
