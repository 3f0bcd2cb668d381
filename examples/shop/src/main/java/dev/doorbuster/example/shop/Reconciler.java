package dev.doorbuster.example.shop;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.example.shop.ShopOrder.Payment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Compares the orders with the ledger, a page of each at a time, and then starts again. It mends
 * what follows from the ledger, and reports the rest. Any number of instances can run it.
 */
@Component
class Reconciler {
  private static final Logger log = LoggerFactory.getLogger(Reconciler.class);

  private final Sale sale;
  private final OrderTables orders;
  private final CartCheckout checkout;
  private long lastOrder;
  private @Nullable String lastClaim;

  Reconciler(Sale sale, OrderTables orders, CartCheckout checkout) {
    this.sale = sale;
    this.orders = orders;
    this.checkout = checkout;
  }

  @Scheduled(fixedDelayString = "${shop.reconcile-every}")
  void run() {
    reconcile().forEach(log::error);
  }

  /** Returns the differences that need a person. */
  synchronized List<String> reconcile() {
    List<String> differences = new ArrayList<>();
    // Buyers are waiting for these, so they do not wait for their page.
    orders.awaitingConfirmation().forEach(order -> check(order, differences));

    List<ShopOrder> page = orders.after(lastOrder);
    lastOrder = page.size() < OrderTables.PAGE_ROWS ? 0 : page.get(page.size() - 1).id();
    page.forEach(order -> check(order, differences));

    Page<Claim> sold =
        sale.claims(Query.all().withState(ClaimState.CONFIRMED).withAfter(lastClaim));
    lastClaim = sold.next();
    for (Claim claim : sold.items()) {
      if (orders
          .find(claim.user(), claim.key())
          .filter(o -> o.state() != Payment.UNPAID)
          .isEmpty()) {
        differences.add("Claim " + claim.id() + " is confirmed, and no order has paid for it");
      }
    }
    return differences;
  }

  private void check(ShopOrder order, List<String> differences) {
    try {
      if (order.state() == Payment.PAID || order.state() == Payment.COMPLETE) {
        checkout.settle(order);
      }
    } catch (DoorbusterException e) {
      // One order that the ledger has lost must not hold up the others.
      if (e.code() != Code.NOT_FOUND) {
        throw e;
      }
      differences.add("Order " + order.id() + " is paid, and the ledger lacks its basket");
    }
  }
}
