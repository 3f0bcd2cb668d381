package dev.doorbuster.example.shop;

import dev.doorbuster.Basket;
import dev.doorbuster.Claim;
import dev.doorbuster.Sale;
import dev.doorbuster.example.shop.ShopOrder.OrderLine;
import dev.doorbuster.example.shop.ShopOrder.Payment;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The orders and their lines. Every write is safe to repeat. */
@Repository
class OrderTables {
  static final int PAGE_ROWS = 100;

  private final JdbcClient sql;
  private final String sale;

  OrderTables(JdbcClient sql, Sale sale) {
    this.sql = sql;
    this.sale = sale.id();
  }

  /**
   * Writes the order with all its lines or not at all. The basket is no part of the transaction.
   */
  @Transactional
  void place(Basket basket) {
    long cents =
        basket.claims().stream().mapToLong(c -> c.quantity() * Catalog.cents(c.item())).sum();
    // A repeat waits here for the first attempt's lock, and then changes nothing.
    sql.sql(
            "INSERT INTO shop_order (sale, basket, buyer, number, state, cents)"
                + " VALUES (?, ?, ?, ?, 'UNPAID', ?) ON DUPLICATE KEY UPDATE id = id")
        .params(sale, basket.id(), basket.user(), basket.key(), cents)
        .update();
    long id = ofBasket(basket.id()).orElseThrow().id();
    for (Claim line : basket.claims()) {
      sql.sql(
              "INSERT INTO shop_order_line (order_id, item, quantity, unit_cents)"
                  + " VALUES (?, ?, ?, ?) ON DUPLICATE KEY UPDATE item = item")
          .params(id, line.item(), line.quantity(), Catalog.cents(line.item()))
          .update();
    }
  }

  void markPaid(ShopOrder order) {
    sql.sql("UPDATE shop_order SET state = 'PAID' WHERE id = ? AND state = 'UNPAID'")
        .param(order.id())
        .update();
  }

  /** Refunds only grow, so an instance with an older view cannot undo a newer one's write. */
  void markSettled(ShopOrder order, long refundedCents) {
    Payment state = refundedCents < order.cents() ? Payment.COMPLETE : Payment.REFUNDED;
    sql.sql(
            "UPDATE shop_order SET state = ?, refunded_cents = ?"
                + " WHERE id = ? AND refunded_cents <= ?")
        .params(state.name(), refundedCents, order.id(), refundedCents)
        .update();
  }

  Optional<ShopOrder> find(String buyer, String number) {
    return where("buyer = ? AND number = ?", buyer, number).stream().findFirst();
  }

  Optional<ShopOrder> ofBasket(String basket) {
    return where("basket = ?", basket).stream().findFirst();
  }

  List<ShopOrder> ofBuyer(String buyer) {
    return where("buyer = ?", buyer);
  }

  List<ShopOrder> awaitingConfirmation() {
    return where("state = ?", Payment.PAID.name());
  }

  List<ShopOrder> after(long id) {
    return where("id > ?", id);
  }

  List<OrderLine> lines(ShopOrder order) {
    return sql.sql("SELECT item, quantity, unit_cents FROM shop_order_line WHERE order_id = ?")
        .param(order.id())
        .query(OrderLine.class)
        .list();
  }

  private List<ShopOrder> where(String condition, Object... values) {
    return sql.sql(
            "SELECT id, basket, buyer, number, state, cents, refunded_cents FROM shop_order"
                + (" WHERE sale = ? AND " + condition + " ORDER BY id LIMIT " + PAGE_ROWS))
        .param(sale)
        .params(values)
        .query(ShopOrder.class)
        .list();
  }
}
