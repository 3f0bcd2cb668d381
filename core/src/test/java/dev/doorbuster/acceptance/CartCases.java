package dev.doorbuster.acceptance;

import static dev.doorbuster.acceptance.BasketCases.accepted;
import static dev.doorbuster.acceptance.BasketCases.basket;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Report;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Changing a held basket. */
abstract class CartCases extends Cases {
  private static final AtomicInteger KEYS = new AtomicInteger();

  CartCases(Rig rig) {
    super(rig);
  }

  private void openShop(Settings.Builder settings) {
    open(
        settings.hold(LONG_HOLD),
        ItemSpec.of("shoe", 2).withTags(List.of("shoes")),
        ItemSpec.of("boot", 2).withTags(List.of("shoes")),
        ItemSpec.of("sock", 5));
  }

  private static List<BasketRequest.Line> cart(String... lines) {
    return basket("any", lines).lines();
  }

  private static BasketChange to(Basket basket, String... lines) {
    return BasketChange.of(basket.id(), cart(lines), "change-" + KEYS.incrementAndGet());
  }

  private static String words(Claim line) {
    return line.item() + "*" + line.quantity() + " " + line.state();
  }

  private static List<String> words(Basket basket) {
    return basket.claims().stream().map(CartCases::words).toList();
  }

  @Test
  void linesGrowShrinkComeAndGoAndEachHasItsEvent() {
    openShop(Settings.sale());
    Basket made = accepted(a.claimBasket(basket("ann", "shoe*2", "boot")));
    Instant until =
        accepted(a.extendBasket(made.id(), LONG_HOLD.multipliedBy(2), NONE)).expiresAt();

    accepted(b.changeBasket(to(made, "sock*3", "shoe")));
    Basket changed = accepted(a.changeBasket(to(made, "shoe", "sock*4", "boot*2")));

    assertThat(words(changed))
        .containsExactly("shoe*1 HELD", "boot*1 CANCELLED", "sock*4 HELD", "boot*2 HELD");
    assertThat(changed.claims())
        .extracting(Claim::expiresAt, Claim::basket)
        .containsOnly(tuple(until, made.id()));
    assertThat(b.findBasket(made.id())).contains(changed);
    assertThat(b.claimBasket(basket("ann", "shoe*2", "boot")))
        .isEqualTo(a.claimBasket(basket("ann", "boot", "shoe*2")))
        .extracting(BasketCases::accepted)
        .isEqualTo(changed);
    refused(Code.KEY_REUSED, b.claimBasket(basket("ann", "shoe", "sock*4", "boot*2")));
    assertThat(granted(b.confirm(changed.claims().get(2).id())).item()).isEqualTo("sock");
    assertThat(
            feed(b).stream()
                .skip(1)
                .map(
                    event ->
                        event.type()
                            + " "
                            + words((Claim) event.data())
                            + (event.before() instanceof Claim was
                                ? " from " + was.quantity()
                                : "")))
        .containsExactly(
            "claim.held shoe*2 HELD",
            "claim.held boot*1 HELD",
            "claim.extended shoe*2 HELD",
            "claim.extended boot*1 HELD",
            "claim.changed shoe*1 HELD from 2",
            "claim.cancelled boot*1 CANCELLED",
            "claim.held sock*3 HELD",
            "claim.changed sock*4 HELD from 3",
            "claim.held boot*2 HELD",
            "claim.confirmed shoe*1 CONFIRMED",
            "claim.confirmed sock*4 CONFIRMED",
            "claim.confirmed boot*2 CONFIRMED");
    assertThat(b.report(Query.all()).units()).isEqualTo(new Report.Units(0, 7, 0, 1, 0));
  }

  @Test
  void aRefusalLeavesTheBasketAndALateRepeatUndoesNothing() {
    openShop(Settings.sale());
    Basket made = accepted(a.claimBasket(basket("ann", "shoe*2")));

    assertThat(refused(Code.SOLD_OUT, b.changeBasket(to(made, "boot", "sock*6"))).lines())
        .extracting(Refused::item)
        .containsExactly("sock");
    fails(Code.NOT_FOUND, () -> b.changeBasket(to(made, "hat")));
    assertThat(a.findBasket(made.id())).contains(made);

    BasketChange first = to(made, "shoe");
    accepted(a.changeBasket(first));
    Basket last = accepted(a.changeBasket(to(made, "shoe", "sock")));
    assertThat((BasketAccepted) b.changeBasket(first))
        .returns(true, BasketAccepted::repeated)
        .returns(last, BasketAccepted::basket);
    refused(Code.KEY_REUSED, b.changeBasket(BasketChange.of(made.id(), cart("boot"), first.key())));
  }

  @Test
  void unitsThatStayAreKeptAndTheLineComesBeforeAddedOnes() {
    openShop(Settings.sale().waitlist(true));
    Basket made = accepted(a.claimBasket(basket("ann", "shoe*2")));
    Entry bob = ((Entered) b.enter(ClaimRequest.of("bob", "shoe", "k"))).entry();

    accepted(a.changeBasket(to(made, "shoe*2", "sock")));
    assertThat(b.findEntry(bob.id()).orElseThrow().state()).isEqualTo(EntryState.WAITING);
    accepted(a.changeBasket(to(made, "shoe", "sock")));
    refused(Code.SOLD_OUT, a.changeBasket(to(made, "shoe*2", "sock")));

    assertThat(b.findEntry(bob.id()).orElseThrow().state()).isEqualTo(EntryState.SERVED);
  }

  @Test
  void limitsCountTheNewCartAsAWhole() {
    openShop(
        Settings.sale()
            .userLimit(3)
            .limits(
                List.of(Limit.of("pair", 1).withTag("shoes").withPer("device").withRefill(false))));
    Map<String, String> device = Map.of("device", "d");
    Basket made = accepted(a.claimBasket(basket("ann", "sock*3")));

    fails(Code.INVALID, () -> a.changeBasket(to(made, "shoe")));
    refused(Code.USER_LIMIT, b.changeBasket(to(made, "sock*3", "shoe").withIdentities(device)));
    accepted(b.changeBasket(to(made, "sock*2", "shoe").withIdentities(device)));
    accepted(a.changeBasket(to(made, "sock*2", "boot")));

    assertThat(
            refused(
                    Code.USER_LIMIT,
                    b.changeBasket(
                        to(made, "shoe", "boot").withIdentities(Map.of("device", "other"))))
                .limit())
        .isEqualTo("pair");
    refused(Code.USER_LIMIT, b.claimBasket(basket("bob", "shoe").withIdentities(device)));
    a.edit(settings -> settings.toBuilder().userLimit(1).build(), NONE);
    accepted(b.changeBasket(to(made, "sock", "boot")));
  }

  @Test
  void onlyAHeldBasketChangesAndAClosedSaleLetsItShrink() {
    openShop(Settings.sale());
    Basket ann = accepted(a.claimBasket(basket("ann", "sock*2")));
    Basket bob = accepted(a.claimBasket(basket("bob", "sock")));
    a.pause(NONE);

    refused(Code.PAUSED, b.changeBasket(to(ann, "sock*3")));
    accepted(b.changeBasket(to(ann, "sock")));
    a.confirmBasket(ConfirmRequest.of(ann.id()));
    a.cancelBasket(CancelRequest.of(bob.id()));

    refused(Code.CLAIM_CONFIRMED, b.changeBasket(to(ann, "shoe")));
    refused(Code.CLAIM_CANCELLED, b.changeBasket(to(bob, "shoe")));
  }

  @Test
  void addedLinesRunOutWithTheRestAndNoChangeLengthensTheHold() {
    openShop(Settings.sale().holdMax(LONG_HOLD));
    Basket made = accepted(a.claimBasket(basket("ann", "shoe")));
    Await.pass(made.claims().get(0).createdAt().plusMillis(5));
    accepted(b.changeBasket(to(made, "boot")));
    assertThat(accepted(a.extendBasket(made.id(), LONG_HOLD, NONE)).expiresAt())
        .isEqualTo(made.expiresAt());

    // The hold is short only in the ledger, so that a slow machine cannot miss it.
    Basket bob = accepted(a.claimBasket(basket("bob", "shoe")));
    accepted(a.changeBasket(to(bob, "shoe", "sock")));
    rig.database().execute("UPDATE doorbuster_claim SET expires_at = 5 WHERE " + rig.rows(id));
    rig.database().execute("UPDATE doorbuster_hold SET expires_at = 5 WHERE " + rig.rows(id));
    rig.database().execute("UPDATE doorbuster_campaign SET next_expiry = 5 WHERE " + rig.rows(id));

    refused(Code.HOLD_EXPIRED, b.changeBasket(to(bob, "shoe")));
    assertThat(b.get().items()).allMatch(item -> item.held() == 0);
    assertThat(words(accepted(b.confirmBasket(ConfirmRequest.of(bob.id()).withIfAvailable(true)))))
        .containsExactly("shoe*1 CONFIRMED", "sock*1 CONFIRMED");
  }

  @Test
  void aPaymentThatRacesWithAChangeConfirmsOnlyTheCartThatWasPaidFor() {
    open(Settings.sale().hold(LONG_HOLD), ItemSpec.of("shoe", 99), ItemSpec.of("sock", 99));
    for (int i = 0; i < 10; i++) {
      Basket made = accepted(a.claimBasket(basket("u" + i, "shoe")));
      ConfirmRequest paid = ConfirmRequest.of(made.id()).withLines(cart("shoe"));
      if (i == 0) accepted(a.changeBasket(to(made, "shoe", "sock")));

      CompletionStage<BasketResult> change = either(i).changeBasketAsync(to(made, "shoe", "sock"));
      if (either(i / 2).confirmBasket(paid) instanceof BasketAccepted confirmed) {
        assertThat(words(confirmed.basket())).containsExactly("shoe*1 CONFIRMED");
        refused(Code.CLAIM_CONFIRMED, change.toCompletableFuture().join());
      } else {
        refused(Code.BASKET_CHANGED, a.confirmBasket(paid));
        assertThat(words(accepted(change.toCompletableFuture().join())))
            .containsExactly("shoe*1 HELD", "sock*1 HELD");
        accepted(a.confirmBasket(paid.withLines(cart("sock", "shoe"))));
      }
    }
  }

  @Test
  void importedLinesMakeABasket() {
    openShop(Settings.sale());
    List<ImportedClaim> rows =
        List.of(
            line("shoe", ClaimState.CANCELLED),
            line("sock", ClaimState.HELD),
            line("shoe", ClaimState.HELD));
    fails(
        Code.INVALID,
        () ->
            a.importClaims(
                List.of(line("sock", ClaimState.HELD), line("shoe", ClaimState.CONFIRMED)), NONE));

    a.importClaims(rows.subList(0, 2), NONE);
    fails(Code.INVALID, () -> a.importClaims(List.of(line("boot", ClaimState.CONFIRMED)), NONE));
    assertThat(b.importClaims(rows, NONE).imported()).isOne();
    assertThat(b.importClaims(rows, NONE).imported()).isZero();

    Basket basket = accepted(b.claimBasket(basket("ann", "shoe", "sock")));
    assertThat(basket.claims().get(2).expiresAt()).isEqualTo(basket.expiresAt());
    accepted(a.changeBasket(to(basket, "shoe", "sock*2")));
    assertThat(words(accepted(b.confirmBasket(ConfirmRequest.of(basket.id())))))
        .containsExactly("shoe*1 CANCELLED", "sock*2 CONFIRMED", "shoe*1 CONFIRMED");
  }

  private static ImportedClaim line(String item, ClaimState state) {
    return new ImportedClaim(1, "ann", item, "k", 1, state, 0, null, null, null, true);
  }
}
