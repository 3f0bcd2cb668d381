package dev.doorbuster.example.shop;

import dev.doorbuster.Availability;
import dev.doorbuster.Claim;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.spring.RateLimited;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** What the page calls. A real shop takes the buyer from its login, never from the path. */
@RestController
@RequestMapping("/api")
class ShopController {
  record Shelf(Instant now, List<Product> products) {}

  record Product(String id, String name, long stock, long available, long held, long sold) {
    static Product of(Item item) {
      String name = Objects.requireNonNullElse(item.spec().name(), item.id());
      return new Product(item.id(), name, item.stock(), item.available(), item.held(), item.sold());
    }
  }

  record Receipt(String number, String item, String state, @Nullable Instant payBy) {}

  private final Sale sale;
  private final Checkout checkout;
  private final Orders orders;

  ShopController(Sale sale, Checkout checkout, Orders orders) {
    this.sale = sale;
    this.checkout = checkout;
    this.orders = orders;
  }

  @GetMapping("/shelf")
  Shelf shelf() {
    Availability availability = sale.availability();
    return new Shelf(availability.now(), availability.items().stream().map(Product::of).toList());
  }

  @GetMapping("/buyers/{buyer}/orders")
  List<Receipt> receipts(@PathVariable String buyer) {
    return sale.claims(Query.all().withUser(buyer)).items().stream()
        .flatMap(claim -> orders.find(buyer, claim.key()).map(o -> receipt(o, claim)).stream())
        .toList();
  }

  @PutMapping("/buyers/{buyer}/orders/{number}")
  @RateLimited(policy = "checkout", key = "#buyer")
  Receipt reserve(
      @PathVariable String buyer, @PathVariable String number, @RequestParam String item) {
    if (checkout.reserve(buyer, number, item) instanceof Refused refused) {
      throw conflict(refused);
    }
    return receipt(buyer, number);
  }

  @PostMapping("/buyers/{buyer}/orders/{number}/payment")
  Receipt pay(@PathVariable String buyer, @PathVariable String number) {
    checkout.paid(order(buyer, number));
    return receipt(buyer, number);
  }

  @DeleteMapping("/buyers/{buyer}/orders/{number}")
  Receipt cancel(@PathVariable String buyer, @PathVariable String number) {
    if (sale.cancel(order(buyer, number).claim()) instanceof Refused refused) {
      throw conflict(refused);
    }
    return receipt(buyer, number);
  }

  /** After a 503 the page sends the same order number again, which is always safe. */
  @ExceptionHandler
  ProblemDetail failed(DoorbusterException e) {
    HttpStatus status =
        switch (e.code()) {
          case INVALID -> HttpStatus.BAD_REQUEST;
          case NOT_FOUND -> HttpStatus.NOT_FOUND;
          default -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    return ProblemDetail.forStatusAndDetail(status, e.getMessage());
  }

  private Order order(String buyer, String number) {
    return orders
        .find(buyer, number)
        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "no such order"));
  }

  private Receipt receipt(String buyer, String number) {
    Order order = order(buyer, number);
    return receipt(order, sale.findClaim(order.claim()).orElseThrow());
  }

  private static Receipt receipt(Order order, Claim claim) {
    Enum<?> state = order.state() == Order.State.UNPAID ? claim.state() : order.state();
    return new Receipt(order.number(), claim.item(), state.name(), claim.expiresAt());
  }

  private static ErrorResponseException conflict(Refused refused) {
    ProblemDetail problem = ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, refused.detail());
    problem.setProperty("code", refused.code().wireName());
    problem.setProperty("held", refused.held());
    return new ErrorResponseException(HttpStatus.CONFLICT, problem, null);
  }
}
