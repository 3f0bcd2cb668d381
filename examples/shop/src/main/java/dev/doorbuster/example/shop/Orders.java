package dev.doorbuster.example.shop;

import dev.doorbuster.Claim;
import dev.doorbuster.Sale;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The table of orders. Every write is safe to repeat. */
@Repository
class Orders {
  private static final String SELECT =
      "SELECT buyer, number, claim, state FROM shop_order WHERE sale = ? AND ";

  private final JdbcClient sql;
  private final String sale;

  Orders(JdbcClient sql, Sale sale) {
    this.sql = sql;
    this.sale = sale.id();
  }

  void addIfAbsent(Claim claim) {
    sql.sql(
            "INSERT INTO shop_order (sale, buyer, number, claim, state)"
                + " VALUES (?, ?, ?, ?, 'UNPAID') ON CONFLICT DO NOTHING")
        .params(sale, claim.user(), claim.key(), claim.id())
        .update();
  }

  void move(Order order, Order.State from, Order.State to) {
    sql.sql(
            "UPDATE shop_order SET state = ?"
                + " WHERE sale = ? AND buyer = ? AND number = ? AND state = ?")
        .params(to.name(), sale, order.buyer(), order.number(), from.name())
        .update();
  }

  Optional<Order> find(String buyer, String number) {
    return sql.sql(SELECT + "buyer = ? AND number = ?")
        .params(sale, buyer, number)
        .query(Order.class)
        .optional();
  }

  List<Order> awaitingConfirmation() {
    return sql.sql(SELECT + "state = 'PAID' LIMIT 100").param(sale).query(Order.class).list();
  }
}
