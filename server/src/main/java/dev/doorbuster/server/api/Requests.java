package dev.doorbuster.server.api;

import static dev.doorbuster.internal.json.JsonInput.required;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.server.http.ApiCall;
import java.util.List;

/** The bodies that claims have in common with baskets and entries. */
final class Requests {
  private Requests() {}

  static ClaimRequest claim(ApiCall call, JsonInput body) {
    return ClaimRequest.of(
            body.user("user"), required("item", body.text("item")), call.idempotencyKey())
        .withQuantity(body.whole("quantity", 1))
        .withReference(body.textOrDigits("reference"))
        .withIdentities(body.identities())
        .withPass(body.text("pass"))
        .withTier(body.text("tier"))
        .withRole(call.caller().role());
  }

  /** Reads the confirmation of what this parameter of the path names. */
  static ConfirmRequest confirm(ApiCall call, String param) {
    JsonInput body = call.json("ifAvailable", "lines", "reason", "actor");
    ConfirmRequest request = ConfirmRequest.of(call.param(param));
    return (body.names().contains("lines") ? request.withLines(lines(body)) : request)
        .withIfAvailable(body.flag("ifAvailable", false))
        .withNote(call.note(body));
  }

  /** Reads the cancellation of what this parameter of the path names. */
  static CancelRequest cancel(ApiCall call, String param) {
    JsonInput body = call.json("refund", "reason", "actor");
    return CancelRequest.of(call.param(param))
        .withRefund(body.flag("refund", false))
        .withNote(call.note(body));
  }

  static List<BasketRequest.Line> lines(JsonInput body) {
    return body.objects(
        "lines",
        line -> {
          line.only("item", "quantity");
          return new BasketRequest.Line(
              required("item", line.text("item")), requireNonNullElse(line.whole("quantity"), 1L));
        });
  }
}
