package dev.doorbuster.server.console;

import static java.time.temporal.ChronoUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.Refund;
import dev.doorbuster.Release;
import dev.doorbuster.Role;
import dev.doorbuster.Room;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** A made-up shop's campaigns, and a crowd that keeps coming until it is closed. */
final class Showcase implements AutoCloseable {
  /** A user with claims and draws, and a rate limit that is used up. */
  static final String REGULAR = "u-204817";

  private static final int TICKS_A_SECOND = 10;
  private static final Note BY_MEI = Note.none().by("Mei").as(Role.ADMIN);
  private static final List<ItemSpec> STOCK =
      List.of(
          ItemSpec.of("aurora-black", 3_000).withName("Aurora 15, midnight black"),
          ItemSpec.of("aurora-silver", 4_000).withName("Aurora 15, silver"),
          ItemSpec.of("aurora-gold", 1_200).withName("Aurora 15 Pro, gold").withUserLimit(1),
          ItemSpec.of("buds", 6_000).withName("Aurora Buds"));

  private final Doorbuster engine;
  private final Sale sale;
  private final Lottery wheel;
  private final Random random = new Random(618);
  private final ScheduledExecutorService crowd = Executors.newSingleThreadScheduledExecutor();
  private int tick;

  Showcase(Doorbuster engine) {
    this.engine = engine;
    this.sale = engine.sale("aurora-launch");
    this.wheel = engine.lottery("lucky-wheel");
    Instant hour = Instant.now().truncatedTo(HOURS);
    quietCampaigns(hour);
    openWheel(hour);
    openSale(hour);
    openEvent(hour);
    openRaffle(hour);
    openCards();
    policies();
    engine.keys().create(KeySpec.of("mei", KeyRole.ADMIN), BY_MEI);
    engine
        .keys()
        .create(
            KeySpec.of("support-desk", KeyRole.SUPPORT)
                .withCampaigns(List.of("mid-year"))
                .withExpiry(hour.plus(720, HOURS)),
            BY_MEI);
    var unused = crowd.scheduleAtFixedRate(this::arrive, 0, 1_000 / TICKS_A_SECOND, MILLISECONDS);
  }

  private void quietCampaigns(Instant hour) {
    engine.create(
        "black-friday",
        Settings.sale().name("Black Friday televisions").build(),
        List.of(ItemSpec.of("oled-55", 40).withName("OLED, 55 inch")),
        BY_MEI);
    engine.sale("black-friday").claim(ClaimRequest.of("u-77", "oled-55", "k").withQuantity(40));
    engine.sale("black-friday").end(BY_MEI);
    engine.create(
        "spring-tea",
        Settings.sale().name("明前龙井 春茶首发").startsAt(hour.plus(52, HOURS)).build(),
        List.of(ItemSpec.of("tin-250", 800).withName("250 克礼盒")),
        BY_MEI);
    engine.create(
        "sneakers",
        Settings.sale().name("Aurora Runner drop").room(Room.perMinute(600)).build(),
        List.of(ItemSpec.of("eu-43", 500)),
        BY_MEI);
    engine.create(
        "trail-runner",
        Settings.sale().name("Trail Runner restock").build(),
        List.of(ItemSpec.of("eu-42", 300)),
        BY_MEI);
    engine.sale("trail-runner").claim(ClaimRequest.of(REGULAR, "eu-42", "k").withQuantity(112));
    engine.sale("trail-runner").pause(Note.because("Wrong price on the page").by("Tom"));
  }

  private void openWheel(Instant hour) {
    engine.create(
        wheel.id(),
        Settings.draw()
            .name("Members' lucky wheel")
            .endsAt(hour.plus(6 * 24, HOURS))
            .chancesPerDay(3)
            .fallback("coupon")
            .build(),
        List.of(
            prize("phone", "Aurora 15", 3, "0.0005"),
            prize("mug", "Enamel mug", 500, "0.1"),
            prize("delivery", "Free delivery", 2_000, "0.25"),
            ItemSpec.of("coupon", 10_000).withName("5% coupon")),
        BY_MEI);
    wheel.draw(DrawRequest.of(REGULAR, "spin-1"));
    wheel.draw(DrawRequest.of(REGULAR, "spin-2"));
  }

  private static ItemSpec prize(String id, String name, long stock, String probability) {
    return ItemSpec.of(id, stock).withName(name).withProbability(new BigDecimal(probability));
  }

  private void openSale(Instant hour) {
    engine.create(
        sale.id(),
        Settings.sale()
            .name("Aurora 15 launch")
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .endsAt(hour.plus(2, HOURS))
            .userLimit(2)
            .hold(Duration.ofMinutes(15))
            .rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
            .build(),
        STOCK,
        BY_MEI);
    sale.adjust(
        AdjustmentRequest.delta("buds", 500, "k")
            .withNote(Note.because("Second delivery").by("Tom").as(Role.ADMIN)));
    sale.claim(ClaimRequest.of(REGULAR, "aurora-gold", "order-1").withReference("SO-88213"));
  }

  private void openEvent(Instant hour) {
    engine.create(
        "mid-year",
        Settings.sale()
            .name("Mid-year sale")
            .startsAt(hour.minus(2, HOURS))
            .endsAt(hour.plus(14, HOURS))
            .hold(Duration.ofMinutes(15))
            .limits(List.of(Limit.of("one-phone", 1).withTag("phone")))
            .build(),
        List.of(
            ItemSpec.of("case", 5_000).withName("Leather case"),
            ItemSpec.of("kettle", 400)
                .withName("Kettle")
                .withRelease(Release.of(hour.minus(2, HOURS), Duration.ofHours(4), 100)),
            ItemSpec.of("black", 300)
                .withName("Aurora 14, black")
                .withTags(List.of("phone"))
                .withStartsAt(hour.plus(2, HOURS))
                .withEndsAt(hour.plus(6, HOURS)),
            ItemSpec.of("white", 300)
                .withName("Aurora 14, white")
                .withTags(List.of("phone"))
                .withStartsAt(hour.plus(8, HOURS))),
        BY_MEI);
    Sale event = engine.sale("mid-year");
    List<BasketRequest.Line> lines =
        List.of(new BasketRequest.Line("case", 3), new BasketRequest.Line("kettle", 1));
    Basket basket =
        ((BasketAccepted)
                event.claimBasket(BasketRequest.of(REGULAR, lines, "k").withReference("SO-77120")))
            .basket();
    event.confirmBasket(ConfirmRequest.of(basket.id()));
    event.refund(
        basket.claims().get(0).id(),
        new Refund(1, false),
        "k",
        Note.because("Arrived torn").withKey("support-desk"));
  }

  private void openRaffle(Instant hour) {
    Raffle raffle =
        new Raffle(hour.plus(24, HOURS), "The state lottery's first draw after the close");
    engine.create(
        "console-raffle",
        Settings.sale()
            .name("Games console raffle")
            .hold(Duration.ofHours(1))
            .raffle(raffle)
            .build(),
        List.of(ItemSpec.of("console", 500).withName("Games console")),
        BY_MEI);
    for (String user : List.of(REGULAR, someone(), someone())) {
      engine
          .sale("console-raffle")
          .enter(ClaimRequest.of(user, "console", "k"), 1 + random.nextInt(3));
    }
  }

  /** Gift cards that are sold out, with a line behind them. */
  private void openCards() {
    engine.create(
        "gift-cards",
        Settings.sale()
            .name("Gift cards at half price")
            .hold(Duration.ofHours(1))
            .waitlist(true)
            .build(),
        List.of(ItemSpec.of("card", 0).withName("Gift card, 50").withCodes(true)),
        BY_MEI);
    Sale cards = engine.sale("gift-cards");
    cards.addCodes("card", List.of("GC-7K2M-91XQ", "GC-4TPA-03LW"), "k", BY_MEI);
    cards.confirm(((Granted) cards.claim(ClaimRequest.of(REGULAR, "card", "k"))).claim().id());
    for (int i = 0; i < 4; i++) {
      cards.enter(ClaimRequest.of(someone(), "card", "k"));
    }
  }

  private void policies() {
    Rule second = Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)).named("second");
    Rule hour = Rule.of(Algorithm.TOKEN_BUCKET, 100, Duration.ofHours(1)).named("hour");
    engine.limits().put(Policy.of("login", second, hour.withBurst(20)));
    engine.limits().put(Policy.builder("search").rule(second).shadow(true).build());
  }

  private void arrive() {
    double seconds = (double) tick++ / TICKS_A_SECOND;
    double wave = 1 + 0.35 * Math.sin(seconds / 6) + 0.15 * Math.sin(seconds / 1.7);
    int arrivals = (int) (Math.min(1, seconds / 20) * 14 * wave);
    for (int i = 0; i < arrivals; i++) {
      buy(random.nextInt(4) == 0 ? "bot-" + random.nextInt(6) : someone());
    }
    var unusedDraw = wheel.drawAsync(DrawRequest.of("u-" + random.nextInt(400), "spin-" + tick));
    var unusedLogin = engine.limits().limiter("login").acquireAsync(REGULAR, 1);
    var unusedSearch = engine.limits().limiter("search").acquireAsync(someone(), 1);
  }

  private void buy(String user) {
    String order = "SO-" + (100_000 + random.nextInt(900_000));
    String item = STOCK.get(random.nextInt(STOCK.size())).id();
    boolean pays = random.nextInt(4) > 0;
    var unused =
        sale.claimAsync(ClaimRequest.of(user, item, order).withReference(order))
            .thenAccept(
                result -> {
                  if (pays && result instanceof Granted granted) {
                    var unusedPayment = sale.confirmAsync(ConfirmRequest.of(granted.claim().id()));
                  }
                });
  }

  private String someone() {
    return "u-" + (300_000 + random.nextInt(700_000));
  }

  @Override
  public void close() {
    crowd.shutdownNow();
  }
}
