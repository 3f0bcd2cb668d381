package dev.doorbuster.model;

import static dev.doorbuster.ClaimState.CANCELLED;
import static dev.doorbuster.ClaimState.CONFIRMED;
import static dev.doorbuster.ClaimState.EXPIRED;
import static dev.doorbuster.ClaimState.HELD;

import dev.doorbuster.ClaimState;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/**
 * A campaign as the manual describes it, as plainly as can be: it keeps lists of what happened, and
 * counts everything afresh for every step.
 */
final class Model {
  private static final class Taken {
    Step.Buy request;
    ClaimState state;
    Instant expiresAt;
  }

  private record Spun(Step.Spin request, LocalDate day, boolean given, String answer) {}

  private final List<ItemSpec> items;
  private final ToIntBiFunction<String, Long> rolls;
  private final List<Taken> claims = new ArrayList<>();
  private final List<Spun> draws = new ArrayList<>();
  private final List<Step.Give> gifts = new ArrayList<>();
  private final List<Step.Adjust> adjustments = new ArrayList<>();
  private final Map<String, Long> itemLimits = new HashMap<>();
  private Settings settings;
  private boolean paused;
  private boolean ended;
  private Instant now;

  Model(Settings settings, List<ItemSpec> items, ToIntBiFunction<String, Long> rolls) {
    this.settings = settings;
    this.items = items;
    this.rolls = rolls;
    items.forEach(item -> itemLimits.put(item.id(), item.userLimit()));
  }

  Settings settings() {
    return settings;
  }

  /** Returns the requests that became claims. */
  List<Step.Buy> claimed() {
    return claims.stream().map(claim -> claim.request).toList();
  }

  /** Returns each item's stock, held and sold units. */
  List<List<Long>> counts() {
    return items.stream()
        .map(ItemSpec::id)
        .map(
            item ->
                List.of(
                    stock(item),
                    units(c -> c.request.item().equals(item) && c.state == HELD),
                    units(c -> c.request.item().equals(item) && c.state == CONFIRMED)))
        .toList();
  }

  void advanceTo(Instant time) {
    now = time;
    ended |= settings.endsAt() != null && !now.isBefore(settings.endsAt());
    for (Taken claim : claims) {
      if (claim.state == HELD && !now.isBefore(claim.expiresAt)) claim.state = EXPIRED;
    }
  }

  /** Returns the answer, in the words of {@link Words}. */
  String apply(Step step) {
    if (step instanceof Step.Buy buy) return buy(buy);
    if (step instanceof Step.Spin spin) return spin(spin);
    if (step instanceof Step.Give gift) return give(gift);
    if (step instanceof Step.Confirm confirm) return confirm(confirm);
    if (step instanceof Step.Cancel cancel) return cancel(cancel);
    if (step instanceof Step.Adjust adjust) return adjust(adjust);
    if (ended) return step == Step.Switch.END ? "done" : "ended";
    if (step instanceof Step.Edit edit) settings = edit.settings();
    if (step instanceof Step.LimitItem limit) itemLimits.put(limit.item(), limit.userLimit());
    if (step instanceof Step.Switch) paused = step == Step.Switch.PAUSE;
    ended = step == Step.Switch.END;
    return "done";
  }

  private String buy(Step.Buy buy) {
    Taken earlier = find(buy.user(), buy.key());
    if (earlier != null) {
      if (!earlier.request.equals(buy)) return "key_reused";
      if (earlier.state == EXPIRED) return "hold_expired";
      return earlier.state == CANCELLED ? "claim_cancelled" : "repeated " + earlier.state;
    }
    if (closed() != null) return closed();
    if (overLimit(buy)) return "user_limit";
    return lacksStock(buy) ? "sold_out" : "granted " + take(buy);
  }

  private String spin(Step.Spin spin) {
    List<Spun> own = draws.stream().filter(d -> d.request().user().equals(spin.user())).toList();
    for (Spun earlier : own) {
      if (earlier.request().equals(spin)) return "repeated " + earlier.answer();
    }
    if (closed() != null) return closed();
    LocalDate today = LocalDate.ofInstant(now, settings.timeZone());
    List<Spun> regular = own.stream().filter(draw -> !draw.given()).toList();
    long regularLeft =
        Math.min(
            left(settings.chancesTotal(), regular.size()),
            left(
                settings.chancesPerDay(),
                regular.stream().filter(d -> d.day().equals(today)).count()));
    long givenLeft =
        gifts.stream().filter(g -> g.user().equals(spin.user())).mapToLong(Step.Give::count).sum()
            - (own.size() - regular.size());
    if (regularLeft == 0 && givenLeft == 0) return "no_chances";

    long number = own.size() + 1L;
    int roll = rolls.applyAsInt(spin.user(), number);
    Optional<Step.Buy> win =
        Stream.of(hitBy(roll), settings.fallback())
            .filter(Objects::nonNull)
            .map(prize -> new Step.Buy(spin.user(), spin.key(), prize, 1))
            .filter(prize -> !overLimit(prize) && !lacksStock(prize))
            .findFirst();
    win.ifPresent(this::take);
    Long chancesLeft = regularLeft == Long.MAX_VALUE ? null : regularLeft + givenLeft - 1;
    String answer = Words.draw(number, roll, win.map(Step.Buy::item).orElse(null), chancesLeft);
    draws.add(new Spun(spin, today, regularLeft == 0, answer));
    return "drawn " + answer;
  }

  private String give(Step.Give gift) {
    for (Step.Give earlier : gifts) {
      if (earlier.user().equals(gift.user()) && earlier.key().equals(gift.key())) {
        return earlier.equals(gift) ? "repeated" : "key_reused";
      }
    }
    if (ended) return "ended";
    gifts.add(gift);
    return "done";
  }

  private String confirm(Step.Confirm confirm) {
    Taken claim = find(confirm.user(), confirm.key());
    if (claim.state == CONFIRMED) return "repeated CONFIRMED";
    if (claim.state == CANCELLED) return "claim_cancelled";
    if (claim.state == EXPIRED && confirm.ifAvailable() && paused && !ended) return "paused";
    if (claim.state == EXPIRED
        && (!confirm.ifAvailable() || overLimit(claim.request) || lacksStock(claim.request))) {
      return "hold_expired";
    }
    claim.state = CONFIRMED;
    return "granted CONFIRMED";
  }

  private String cancel(Step.Cancel cancel) {
    Taken claim = find(cancel.user(), cancel.key());
    if (claim.state == CANCELLED) return "repeated CANCELLED";
    if (claim.state == CONFIRMED && !cancel.refund()) return "claim_confirmed";
    claim.state = CANCELLED;
    return "cancelled CANCELLED";
  }

  private String adjust(Step.Adjust adjust) {
    for (Step.Adjust earlier : adjustments) {
      if (earlier.key().equals(adjust.key()))
        return earlier.equals(adjust) ? "repeated" : "key_reused";
    }
    if (ended) return "ended";
    if (settings.stockEdits() == StockEdits.PAUSED_ONLY && closed() == null) return "not_paused";
    long stock = stock(adjust.item());
    if (adjust.expectedStock() != null && adjust.expectedStock() != stock) return "stock_changed";
    if (stock + adjust.delta() < units(c -> c.request.item().equals(adjust.item())))
      return "below_committed";
    adjustments.add(adjust);
    return "done";
  }

  private String closed() {
    if (ended) return "ended";
    if (paused) return "paused";
    return settings.startsAt() != null && now.isBefore(settings.startsAt()) ? "not_started" : null;
  }

  private boolean overLimit(Step.Buy buy) {
    Predicate<Taken> own = claim -> claim.request.user().equals(buy.user());
    long ofItem = units(own.and(claim -> claim.request.item().equals(buy.item())));
    long counted = units(own.and(claim -> !claim.request.item().equals(settings.fallback())));
    return buy.quantity() > left(itemLimits.get(buy.item()), ofItem)
        || (!buy.item().equals(settings.fallback())
            && buy.quantity() > left(settings.userLimit(), counted));
  }

  private boolean lacksStock(Step.Buy buy) {
    return units(c -> c.request.item().equals(buy.item())) + buy.quantity() > stock(buy.item());
  }

  private ClaimState take(Step.Buy buy) {
    Taken claim = new Taken();
    claim.request = buy;
    claim.state = settings.hold() == null ? CONFIRMED : HELD;
    claim.expiresAt = settings.hold() == null ? null : now.plus(settings.hold());
    claims.add(claim);
    return claim.state;
  }

  private String hitBy(int roll) {
    BigDecimal share = BigDecimal.valueOf(roll, 9);
    for (ItemSpec item : items) {
      share = share.subtract(Objects.requireNonNullElse(item.probability(), BigDecimal.ZERO));
      if (share.signum() < 0) return item.id();
    }
    return null;
  }

  private long stock(String id) {
    return items.stream().filter(item -> item.id().equals(id)).mapToLong(ItemSpec::stock).sum()
        + adjustments.stream().filter(a -> a.item().equals(id)).mapToLong(Step.Adjust::delta).sum();
  }

  /** Adds up the claims that pass the test and are held or sold. */
  private long units(Predicate<Taken> test) {
    return claims.stream()
        .filter(test.and(claim -> claim.state == HELD || claim.state == CONFIRMED))
        .mapToLong(claim -> claim.request.quantity())
        .sum();
  }

  private Taken find(String user, String key) {
    return claims.stream()
        .filter(claim -> claim.request.user().equals(user) && claim.request.key().equals(key))
        .findAny()
        .orElse(null);
  }

  private static long left(Long limit, long used) {
    return limit == null ? Long.MAX_VALUE : Math.max(0, limit - used);
  }
}
