package dev.doorbuster.example.shop;

import dev.doorbuster.Availability;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.example.shop.ShopOrder.OrderLine;
import dev.doorbuster.example.shop.ShopOrder.Payment;
import dev.doorbuster.spring.RateLimited;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.ArrayList;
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
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.WebUtils;

/** What the page calls. A real shop takes the buyer from its login, never from the path. */
@RestController
@RequestMapping("/api")
class ShopController {
  record Shelf(Instant now, List<Product> products) {}

  record Product(
      String id, String name, long cents, long stock, long available, long held, long sold) {
    static Product of(Item item) {
      String name = Objects.requireNonNullElse(item.spec().name(), item.id());
      return new Product(
          item.id(),
          name,
          Catalog.cents(item.id()),
          item.stock(),
          item.available(),
          item.held(),
          item.sold());
    }
  }

  record Cart(@Nullable List<@Nullable CartLine> lines) {}

  record CartLine(String item, long quantity) {}

  record Receipt(
      String number,
      List<OrderLine> lines,
      long cents,
      long refundedCents,
      String state,
      @Nullable Instant payBy) {}

  private final Sale sale;
  private final CartCheckout checkout;
  private final OrderTables orders;

  ShopController(Sale sale, CartCheckout checkout, OrderTables orders) {
    this.sale = sale;
    this.checkout = checkout;
    this.orders = orders;
  }

  @GetMapping("/shelf")
  Shelf shelf() {
    Availability availability = sale.availability();
    return new Shelf(
        availability.now(),
        availability.items().stream()
            .filter(item -> Catalog.has(item.id()))
            .map(Product::of)
            .toList());
  }

  @GetMapping("/buyers/{buyer}/orders")
  List<Receipt> receipts(@PathVariable String buyer) {
    return orders.ofBuyer(buyer).stream().map(this::receipt).toList();
  }

  @PutMapping("/buyers/{buyer}/orders/{number}")
  @RateLimited(policy = "checkout-address", key = "#request.remoteAddr")
  @RateLimited(policy = "checkout", key = "#buyer")
  Receipt reserve(
      @PathVariable String buyer,
      @PathVariable String number,
      @RequestBody Cart cart,
      HttpServletRequest request) {
    List<BasketRequest.Line> lines = new ArrayList<>();
    for (CartLine line : Objects.requireNonNullElse(cart.lines(), List.<CartLine>of())) {
      if (line == null) {
        throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "a line of the cart is null");
      }
      lines.add(new BasketRequest.Line(line.item(), line.quantity()));
      if (!Catalog.has(line.item())) {
        throw new ResponseStatusException(HttpStatus.NOT_FOUND, "no such product");
      }
    }
    Cookie pass = WebUtils.getCookie(request, "doorbuster_pass_" + sale.id());
    if (checkout.reserve(buyer, number, lines, pass == null ? null : pass.getValue())
        instanceof Refused refused) {
      throw conflict(refused);
    }
    return receipt(order(buyer, number));
  }

  @PostMapping("/buyers/{buyer}/orders/{number}/payment")
  Receipt pay(@PathVariable String buyer, @PathVariable String number) {
    checkout.sendToBank(order(buyer, number));
    return receipt(order(buyer, number));
  }

  @DeleteMapping("/buyers/{buyer}/orders/{number}")
  Receipt cancel(@PathVariable String buyer, @PathVariable String number) {
    ShopOrder order = order(buyer, number);
    if (sale.cancelBasket(CancelRequest.of(order.basket())) instanceof Refused refused) {
      throw conflict(refused);
    }
    return receipt(order);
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

  private ShopOrder order(String buyer, String number) {
    return orders
        .find(buyer, number)
        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "no such order"));
  }

  private Receipt receipt(ShopOrder order) {
    Basket basket = checkout.basketOf(order);
    Enum<?> state = order.state() == Payment.UNPAID ? basket.state() : order.state();
    return new Receipt(
        order.number(),
        orders.lines(order),
        order.cents(),
        order.refundedCents(),
        state.name(),
        basket.expiresAt());
  }

  private static ErrorResponseException conflict(Refused refused) {
    ProblemDetail problem = ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, refused.detail());
    problem.setProperty("code", refused.code().wireName());
    problem.setProperty("items", refused.lines().stream().map(Refused::item).toList());
    problem.setProperty("held", refused.lines().stream().mapToLong(Refused::held).sum());
    return new ErrorResponseException(HttpStatus.CONFLICT, problem, null);
  }
}
