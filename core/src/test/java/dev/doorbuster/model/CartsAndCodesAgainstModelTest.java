package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.EntryResult;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The engine against a plain model of a presale, in which carts change and one item has codes. Two
 * nodes take turns, so that what one remembers must agree with what the other has written.
 */
@Tag("slow")
class CartsAndCodesAgainstModelTest {
  private static final String CARD = "card";
  private static final List<String> GOODS = List.of(CARD, "shoe", "sock");
  private static final List<String> SIZES = List.of("s", "m", "l");
  private static final int USER_LIMIT = 6;
  private static final int WEAR_LIMIT = 4;
  private static final int ENTRIES_PER_USER = 2;
  private static final int STEPS = 250;
  private static final int STOCK = 8;
  private static final Note NONE = Note.none();

  private static final class Cart {
    String id;
    String user;
    Map<String, Long> lines = Map.of();
    ClaimState state = ClaimState.HELD;
    List<String> codes = List.of();
  }

  private final List<Cart> carts = new ArrayList<>();
  private final List<String> unused = new ArrayList<>();
  private final Set<String> everLoaded = new HashSet<>();
  private final Map<String, Set<String>> awaited = new HashMap<>();
  private final Set<String> seen = new TreeSet<>();
  private Random random;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theyGiveTheSameAnswers(int seed) {
    random = new Random(seed);
    List<ItemSpec> items = new ArrayList<>(List.of(ItemSpec.of(CARD, 0).withCodes(true)));
    Stream.of("shoe", "sock")
        .forEach(item -> items.add(ItemSpec.of(item, STOCK).withTags(List.of("wear"))));
    SIZES.forEach(size -> items.add(ItemSpec.of(size, 0)));
    Settings settings =
        Settings.sale()
            .hold(Duration.ofHours(1))
            .userLimit(USER_LIMIT)
            .limits(List.of(Limit.of("wear", WEAR_LIMIT).withTag("wear")))
            .waitlist(true)
            .entriesPerUser(ENTRIES_PER_USER)
            .startsAt(Instant.parse("2999-01-01T00:00:00Z"))
            .earlyAccess(Map.of("member", Instant.EPOCH))
            .build();
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      rig.node(0).create("test", settings, items);
      for (int i = 0; i < STEPS; i++) {
        Sale sale = rig.node(i / 20 % 2).sale("test");
        // Brings this node's view up to date, since a refusal may be a second old.
        if (i % 20 == 0) sale.resume(NONE);
        step(sale, "step-" + i);
      }
      assertThat(rig.node(0).sale("test").audit().violations()).isEmpty();
    }
    assertThat(seen)
        .contains(
            "HELD",
            "CONFIRMED",
            "CANCELLED",
            "not_started",
            "user_limit",
            "sold_out",
            "basket_changed",
            "claim_confirmed",
            "already_entered");
  }

  private void step(Sale sale, String key) {
    int dice = random.nextInt(20);
    String user = "u" + random.nextInt(12);
    if (dice < 2) {
      List<String> codes = random.ints(4, 0, 90).mapToObj(i -> "c" + i).toList();
      List<String> fresh = codes.stream().filter(everLoaded::add).toList();
      unused.addAll(fresh);
      assertThat(sale.addCodes(CARD, codes, key, NONE).value().added())
          .as(key)
          .isEqualTo(fresh.size());
    } else if (dice < 3) {
      assertThat(sale.withdrawCodes(CARD, 2, key, NONE).value())
          .as(key)
          .isEqualTo(take(Math.min(2, free(CARD))));
    } else if (dice < 6) {
      enter(sale, user, key);
    } else if (dice < 10 || carts.isEmpty()) {
      open(sale, user, key);
    } else {
      Cart cart = carts.get(carts.size() - 1 - random.nextInt(Math.min(4, carts.size())));
      if (dice < 15) {
        Map<String, Long> wanted = anyLines();
        check(
            key,
            sale.changeBasket(BasketChange.of(cart.id, lines(wanted), key)),
            change(cart, wanted),
            cart);
      } else if (dice < 18) {
        Map<String, Long> paid = random.nextInt(4) == 0 ? anyLines() : cart.lines;
        check(
            key,
            sale.confirmBasket(ConfirmRequest.of(cart.id).withLines(lines(paid))),
            confirm(cart, paid),
            cart);
      } else {
        cart.state = ClaimState.CANCELLED;
        check(key, sale.cancelBasket(CancelRequest.of(cart.id).withRefund(true)), null, cart);
      }
    }
  }

  private void enter(Sale sale, String user, String key) {
    String size = SIZES.get(random.nextInt(SIZES.size()));
    Set<String> own = awaited.computeIfAbsent(user, first -> new HashSet<>());
    EntryResult result = sale.enter(ClaimRequest.of(user, size, key));
    if (own.size() < ENTRIES_PER_USER && own.add(size)) {
      assertThat(((Entered) result).entry().position())
          .as(key)
          .isEqualTo(awaited.values().stream().filter(sizes -> sizes.contains(size)).count());
    } else {
      check(key, result, "already_entered", null);
    }
  }

  private void open(Sale sale, String user, String key) {
    Cart cart = new Cart();
    cart.user = user;
    Map<String, Long> wanted = anyLines();
    String tier = random.nextInt(6) == 0 ? "guest" : "member";
    BasketResult result =
        sale.claimBasket(BasketRequest.of(user, lines(wanted), key).withTier(tier));
    check(key, result, tier.equals("guest") ? "not_started" : change(cart, wanted), cart);
    if (result instanceof BasketAccepted accepted) {
      cart.id = accepted.basket().id();
      carts.add(cart);
    }
  }

  /** Returns the refusal, or null. */
  private String change(Cart cart, Map<String, Long> wanted) {
    if (cart.state != ClaimState.HELD)
      return cart.state == ClaimState.CONFIRMED ? "claim_confirmed" : "claim_cancelled";
    List<Map<String, Long>> all =
        Stream.concat(
                Stream.of(wanted),
                carts.stream()
                    .filter(
                        other ->
                            other != cart
                                && other.user.equals(cart.user)
                                && other.state != ClaimState.CANCELLED)
                    .map(other -> other.lines))
            .toList();
    if (units(all, GOODS) > USER_LIMIT || units(all, List.of("shoe", "sock")) > WEAR_LIMIT)
      return "user_limit";
    for (String item : wanted.keySet()) {
      if (wanted.get(item) - cart.lines.getOrDefault(item, 0L) > free(item)) return "sold_out";
    }
    cart.lines = wanted;
    return null;
  }

  private String confirm(Cart cart, Map<String, Long> paid) {
    if (cart.state == ClaimState.CANCELLED) return "claim_cancelled";
    if (!paid.equals(cart.lines)) return "basket_changed";
    if (cart.state == ClaimState.HELD) cart.codes = take(paid.getOrDefault(CARD, 0L));
    cart.state = ClaimState.CONFIRMED;
    return null;
  }

  private void check(String step, Object answer, String refusal, Cart cart) {
    seen.add(refusal != null ? refusal : cart.state.name());
    if (refusal != null) {
      assertThat(outcome(answer)).as(step).isEqualTo(refusal);
      return;
    }
    assertThat(answer).as(step).isInstanceOf(BasketAccepted.class);
    Basket basket = ((BasketAccepted) answer).basket();
    assertThat(basket.state()).as(step).isEqualTo(cart.state);
    assertThat(basket.claims().stream().flatMap(line -> line.codes().stream()))
        .as(step)
        .containsExactlyElementsOf(cart.codes);
    assertThat(
            basket.claims().stream()
                .filter(line -> line.state() != ClaimState.CANCELLED)
                .collect(Collectors.toMap(Claim::item, line -> (long) line.quantity())))
        .as(step)
        .isEqualTo(cart.state == ClaimState.CANCELLED ? Map.of() : cart.lines);
  }

  private List<String> take(long count) {
    List<String> oldest = List.copyOf(unused.subList(0, (int) count));
    unused.removeAll(oldest);
    return oldest;
  }

  private long free(String item) {
    Set<ClaimState> taking =
        item.equals(CARD) ? Set.of(ClaimState.HELD) : Set.of(ClaimState.HELD, ClaimState.CONFIRMED);
    return (item.equals(CARD) ? unused.size() : STOCK)
        - units(
            carts.stream()
                .filter(cart -> taking.contains(cart.state))
                .map(cart -> cart.lines)
                .toList(),
            List.of(item));
  }

  private static long units(List<Map<String, Long>> carts, List<String> items) {
    return carts.stream()
        .flatMap(lines -> items.stream().map(item -> lines.getOrDefault(item, 0L)))
        .mapToLong(Long::longValue)
        .sum();
  }

  private Map<String, Long> anyLines() {
    Map<String, Long> lines = new TreeMap<>();
    for (int i = 1 + random.nextInt(2); i > 0; i--) {
      lines.put(GOODS.get(random.nextInt(GOODS.size())), 1L + random.nextInt(3));
    }
    return lines;
  }

  private static List<BasketRequest.Line> lines(Map<String, Long> cart) {
    return cart.entrySet().stream()
        .map(line -> new BasketRequest.Line(line.getKey(), line.getValue()))
        .toList();
  }
}
