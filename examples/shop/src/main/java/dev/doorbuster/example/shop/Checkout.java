package dev.doorbuster.example.shop;

import static dev.doorbuster.example.shop.Order.State.COMPLETE;
import static dev.doorbuster.example.shop.Order.State.PAID;
import static dev.doorbuster.example.shop.Order.State.REFUNDED;
import static dev.doorbuster.example.shop.Order.State.UNPAID;

import dev.doorbuster.Cancelled;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.Sale;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Hold, write the order, confirm. A claim commits by itself, so no transaction spans these steps:
 * each can be repeated, and a crash between two of them loses neither a unit nor money.
 */
@Service
class Checkout {
  private final Sale sale;
  private final Orders orders;

  Checkout(Sale sale, Orders orders) {
    this.sale = sale;
    this.orders = orders;
  }

  ClaimResult reserve(String buyer, String number, String item) {
    ClaimResult result = sale.claim(ClaimRequest.of(buyer, item, number));
    if (result instanceof Granted granted) {
      // Should this fail, the buyer tries again and gets the same claim, or the hold runs out.
      orders.addIfAbsent(granted.claim());
    }
    return result;
  }

  /** Stands for a payment provider's callback, which may come twice, or late. */
  void paid(Order order) {
    orders.move(order, UNPAID, PAID);
    if (order.state() == UNPAID || order.state() == PAID) {
      settle(order);
    }
  }

  /** Finishes the orders that a crash or an outage left between payment and confirmation. */
  @Scheduled(fixedDelayString = "${shop.settle-every:10s}")
  void settlePaidOrders() {
    orders.awaitingConfirmation().forEach(this::settle);
  }

  private void settle(Order order) {
    // A late payment is still good if nobody else has taken the unit.
    ClaimResult result = sale.confirm(ConfirmRequest.of(order.claim()).withIfAvailable(true));
    if (result instanceof Granted) {
      orders.move(order, PAID, COMPLETE);
    } else if (sale.cancel(order.claim()) instanceof Cancelled) {
      // Cancelled first, so that no second callback can confirm a claim whose money went back.
      orders.move(order, PAID, REFUNDED);
    }
  }
}
