package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.RefundCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An engine reads only what its commands declare. It must answer as the rules do when they have
 * every row, through seeded stories of baskets, refunds, entries and changing limits.
 */
class DeclaredRowsTest {
  private static final Note NONE = Note.none();
  private static final List<Limit> LIMITS =
      List.of(
          Limit.of("tag", 3).withTag("t"),
          Limit.of("device", 5).withPer("device"),
          Limit.of("once", 6).withRefill(false));
  private static final Settings SETTINGS =
      Settings.sale().hold(Duration.ofHours(1)).userLimit(5).waitlist(true).limits(LIMITS).build();
  private static final List<ItemSpec> ITEMS =
      List.of(
          ItemSpec.of("0", 6).withTags(List.of("t")),
          ItemSpec.of("1", 9).withTags(List.of("t")).withUserLimit(2),
          ItemSpec.of("2", 14));

  private record Step(Command<?> command, Function<Sale, Object> call) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theEngineAgreesWithTheRulesOnEveryRow(int seed) {
    Random random = new Random(seed);
    MemoryLedger memory = new MemoryLedger(SETTINGS, ITEMS, Instant.now());
    Set<String> seen = new HashSet<>();
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      rig.node(0).create("test", SETTINGS, ITEMS);
      Sale sale = rig.node(0).sale("test");
      for (int i = 0; i < 250; i++) {
        // Offers come first, on both sides.
        Campaign campaign = (Campaign) memory.decide(new TickCommand(null));
        assertThat(sale.get().items()).as("before step %d", i).isEqualTo(campaign.items());
        Step step = step(random, campaign, sale.claims(Query.all().withLimit(1000)).items());

        long byView = ((LocalCampaign) sale).traffic().byView();
        String expected = words(memory.decide(step.command));

        String actual = words(answer(step, sale));
        // The view knows no devices, so it may tell a newcomer of a later rule.
        boolean early =
            expected.contains("\"device\"")
                && actual.matches("(SOLD_OUT|USER_LIMIT).*")
                && ((LocalCampaign) sale).traffic().byView() > byView;
        assertThat(early ? expected : actual)
            .as("step %d: %s", i, step.command)
            .isEqualTo(expected);
        seen.add(expected.split(":", -1)[0]);
      }
      assertThat(sale.audit().violations()).isEmpty();
    }
    assertThat(seen)
        .contains("USER_LIMIT", "SOLD_OUT", "KEY_REUSED", "RefundedRecord", "EnteredRecord");
    assertThat(memory.counters().values()).allMatch(units -> units >= 0);
  }

  private static Step step(Random random, Campaign campaign, List<Claim> claims) {
    String user = "u" + random.nextInt(14);
    String key = "k" + random.nextInt(6);
    Map<String, String> device = Map.of("device", "d" + random.nextInt(7));
    ClaimRequest claim =
        ClaimRequest.of(user, "" + random.nextInt(3), key)
            .withQuantity(1 + random.nextInt(2))
            .withIdentities(device);
    List<Claim> live = claims.stream().filter(one -> one.state() != ClaimState.CANCELLED).toList();
    String id = live.isEmpty() ? "1-0" : live.get(random.nextInt(live.size())).id();
    switch (random.nextInt(12)) {
      case 0, 1 -> {
        return new Step(Order.of(claim), sale -> sale.claim(claim));
      }
      case 2, 3 -> {
        BasketRequest basket =
            BasketRequest.of(
                    user,
                    List.of(
                        new BasketRequest.Line(claim.item(), claim.quantity()),
                        new BasketRequest.Line("" + random.nextInt(3), 1)),
                    key)
                .withIdentities(device);
        return new Step(Order.of(basket), sale -> sale.claimBasket(basket));
      }
      case 4, 5 -> {
        return new Step(EnterCommand.of(claim, 1), sale -> sale.enter(claim));
      }
      case 6, 7 -> {
        return new Step(StepCommand.confirm(ConfirmRequest.of(id)), sale -> sale.confirm(id));
      }
      case 8 -> {
        CancelRequest cancel = CancelRequest.of(id).withRefund(random.nextBoolean());
        return new Step(StepCommand.cancel(cancel), sale -> sale.cancel(cancel));
      }
      case 9, 10 -> {
        Refund refund = new Refund(1, random.nextInt(4) > 0);
        return new Step(
            new RefundCommand(id, refund, key, NONE), sale -> sale.refund(id, refund, key, NONE));
      }
      default -> {
        Settings settings =
            SETTINGS.toBuilder()
                .limits(LIMITS.stream().filter(limit -> random.nextInt(5) > 0).toList())
                .build();
        return new Step(
            new EditCommand(campaign.revision(), settings, NONE),
            sale -> sale.edit(old -> settings, NONE));
      }
    }
  }

  private static Object answer(Step step, Sale sale) {
    try {
      return step.call.apply(sale);
    } catch (DoorbusterException e) {
      return e;
    }
  }

  private static String words(Object answer) {
    if (answer instanceof Refused refused) {
      return refused.code() + ": " + refused.detail();
    }
    return answer.getClass().getSimpleName()
        + ": "
        + (answer instanceof Records.Accepted accepted && accepted.repeated());
  }
}
