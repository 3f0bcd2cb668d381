package dev.doorbuster.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/** Stands in for a payment provider and its SDK. Replace it with yours. */
@Component
class PretendBank {
  static final String SIGNATURE = "Bank-Signature";

  /** The provider's word that an order was paid. */
  record PaymentNotice(String basket, long cents) {}

  private final SecretKey secret;
  private final Environment environment;
  private final RestClient http = RestClient.create();
  private final Map<String, Long> refunds = new ConcurrentHashMap<>();

  PretendBank(Environment environment) throws GeneralSecurityException {
    this.environment = environment;
    this.secret = KeyGenerator.getInstance("HmacSHA256").generateKey();
  }

  /** The buyer pays at the bank's page, and the bank calls the shop back. */
  void charge(ShopOrder order) {
    PaymentNotice notice = new PaymentNotice(order.basket(), order.cents());
    http.post()
        .uri("http://127.0.0.1:{port}/api/payments", environment.getProperty("local.server.port"))
        .header(SIGNATURE, sign(notice))
        .body(notice)
        .retrieve()
        .toBodilessEntity();
  }

  /** Pays back until the order's refunds come to this total, so asking twice costs nothing. */
  void refundUpTo(ShopOrder order, long cents) {
    refunds.merge(order.basket(), cents, Math::max);
  }

  long refunded(ShopOrder order) {
    return refunds.getOrDefault(order.basket(), 0L);
  }

  boolean signed(PaymentNotice notice, String signature) {
    return MessageDigest.isEqual(sign(notice).getBytes(UTF_8), signature.getBytes(UTF_8));
  }

  private String sign(PaymentNotice notice) {
    try {
      Mac mac = Mac.getInstance(secret.getAlgorithm());
      mac.init(secret);
      return HexFormat.of()
          .formatHex(mac.doFinal((notice.cents() + " " + notice.basket()).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
