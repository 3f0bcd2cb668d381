package dev.doorbuster.example.shop;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.example.shop.ShopOrder.OrderLine;
import dev.doorbuster.example.shop.ShopOrder.Payment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

/**
 * Hold, write the order, take the money, confirm. A basket commits by itself, so no transaction
 * spans these steps: each can be repeated, and a crash between two loses neither a unit nor money.
 */
@Service
class CartCheckout {
  private final Sale sale;
  private final OrderTables orders;
  private final PretendBank bank;
  private final Duration timeToPay;

  CartCheckout(
      Sale sale,
      OrderTables orders,
      PretendBank bank,
      @Value("${shop.time-to-pay}") Duration timeToPay) {
    this.sale = sale;
    this.orders = orders;
    this.bank = bank;
    this.timeToPay = timeToPay;
  }

  /** Not itself transactional, or it would keep a connection while it waits for the ledger. */
  BasketResult reserve(
      String buyer, String number, List<BasketRequest.Line> cart, @Nullable String pass) {
    BasketResult result = sale.claimBasket(BasketRequest.of(buyer, cart, number).withPass(pass));
    if (result instanceof BasketAccepted accepted) {
      // Should this fail, the buyer tries again and gets the same basket, or the hold runs out.
      orders.place(accepted.basket());
    }
    return result;
  }

  /** Keeps the units while the buyer is at the bank's page. */
  void sendToBank(ShopOrder order) {
    // A real shop would stop at a refusal. This one goes on, to show a payment that comes late.
    sale.extendBasket(order.basket(), timeToPay, Note.because("at the bank's page"));
    bank.charge(order);
  }

  /** Takes the bank's word, which may come twice, or late. */
  void paid(ShopOrder order) {
    // First, so that the reconciler finishes the job if this instance dies.
    orders.markPaid(order);
    settle(order);
  }

  /** Confirms a paid order's basket, and pays back for whatever the buyer does not get. */
  void settle(ShopOrder order) {
    Basket basket = basketOf(order);
    if (basket.state() == ClaimState.HELD || basket.state() == ClaimState.EXPIRED) {
      // A late payment is still good if nobody else has taken the units.
      if (sale.confirmBasket(ConfirmRequest.of(basket.id()).withIfAvailable(true))
          instanceof Refused refused) {
        if (refused.code() == Code.PAUSED) {
          // The order stays paid, so the reconciler tries again.
          return;
        }
        // Cancelled first, so that no second callback can confirm what was paid back.
        sale.cancelBasket(CancelRequest.of(basket.id()));
      }
      basket = basketOf(order);
    }
    if (basket.state() != ClaimState.CONFIRMED && basket.state() != ClaimState.CANCELLED) {
      return;
    }
    long owed = order.cents() - centsKept(order, basket);
    if (owed > order.refundedCents()) {
      bank.refundUpTo(order, owed);
    }
    if (owed > order.refundedCents()
        || order.state() == Payment.UNPAID
        || order.state() == Payment.PAID) {
      orders.markSettled(order, owed);
    }
  }

  Basket basketOf(ShopOrder order) {
    return sale.findBasket(order.basket())
        .orElseThrow(
            () ->
                DoorbusterException.of(
                    Code.NOT_FOUND, "the ledger has no basket %s", order.basket()));
  }

  private long centsKept(ShopOrder order, Basket basket) {
    Map<String, Long> prices =
        orders.lines(order).stream()
            .collect(Collectors.toMap(OrderLine::item, OrderLine::unitCents));
    return basket.claims().stream()
        .filter(line -> line.state() == ClaimState.CONFIRMED)
        .mapToLong(
            line ->
                (line.quantity() - line.refunded())
                    * Objects.requireNonNull(prices.get(line.item())))
        .sum();
  }
}
