package dev.doorbuster.example.shop;

import dev.doorbuster.example.shop.PretendBank.PaymentNotice;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Where the bank says that an order is paid. It calls again until it gets a 200. */
@RestController
class PaymentCallback {
  private final PretendBank bank;
  private final OrderTables orders;
  private final CartCheckout checkout;

  PaymentCallback(PretendBank bank, OrderTables orders, CartCheckout checkout) {
    this.bank = bank;
    this.orders = orders;
    this.checkout = checkout;
  }

  @PostMapping("/api/payments")
  void paid(
      @RequestBody PaymentNotice notice, @RequestHeader(PretendBank.SIGNATURE) String signature) {
    if (!bank.signed(notice, signature)) {
      throw new ResponseStatusException(
          HttpStatus.UNAUTHORIZED, "that is not the bank's signature");
    }
    checkout.paid(
        orders
            .ofBasket(notice.basket())
            .filter(order -> order.cents() == notice.cents())
            .orElseThrow(
                () ->
                    new ResponseStatusException(HttpStatus.NOT_FOUND, "no order for that amount")));
  }
}
