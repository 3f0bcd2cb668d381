package dev.doorbuster.drill.load;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Cap;
import dev.doorbuster.drill.history.Terms.Lot;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** Writes requests and campaigns as the HTTP API takes them. */
final class Wire {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Wire() {}

  /** Tells whether the key goes in the header, so that a repeat gets 200 and a first call 201. */
  static boolean idempotent(Op op) {
    return switch (op) {
      case CLAIM,
          BASKET,
          ENTER,
          DRAW,
          DRAW_BATCH,
          PART_REFUND,
          WRITE_OFF,
          ADJUST,
          CHANGE_BASKET,
          LOAD_CODES,
          WITHDRAW_CODES ->
          true;
      default -> false;
    };
  }

  static String method(Op op) {
    return op == Op.WITHDRAW
        ? "DELETE"
        : op == Op.SET_ODDS || op == Op.CHANGE_BASKET ? "PATCH" : "POST";
  }

  static String route(Request request) {
    String id = request.subject();
    return switch (request.op()) {
      case CLAIM -> "/claims";
      case BASKET -> "/baskets";
      case ENTER -> "/entries";
      case DRAW -> "/draws";
      case DRAW_BATCH -> "/draws/batch";
      case CONFIRM, CONFIRM_LATE -> "/claims/" + id + "/confirm";
      case CANCEL, REFUND -> "/claims/" + id + "/cancel";
      case EXTEND -> "/claims/" + id + "/extend";
      case PART_REFUND, WRITE_OFF -> "/claims/" + id + "/refunds";
      case CONFIRM_BASKET -> "/baskets/" + id + "/confirm";
      case CANCEL_BASKET -> "/baskets/" + id + "/cancel";
      case EXTEND_BASKET -> "/baskets/" + id + "/extend";
      case CHANGE_BASKET -> "/baskets/" + id;
      case LOAD_CODES -> "/items/" + request.item() + "/codes";
      case WITHDRAW_CODES -> "/items/" + request.item() + "/codes/withdraw";
      case WITHDRAW -> "/entries/" + id;
      case ADJUST -> (asList(request) ? "" : "/items/" + request.item()) + "/adjustments";
      case SET_ODDS -> "/items/" + request.item();
      case PAUSE -> "/pause";
      case RESUME -> "/resume";
      case ACQUIRE -> throw new IllegalArgumentException("not a call on a campaign: " + request);
    };
  }

  /** Half of the adjustments take the route for many items. A repeat takes the same one. */
  private static boolean asList(Request request) {
    return request.key().hashCode() % 2 == 0;
  }

  static String body(Request request) {
    ObjectNode body = JSON.createObjectNode();
    if (request.user().isEmpty()) {
      body.put("reason", request.key());
    } else {
      body.put("user", request.user());
    }
    if (!request.device().isEmpty()) {
      body.putObject("identities").put("device", request.device());
    }
    if (!request.tier().isEmpty()) {
      body.put("tier", request.tier());
    }
    long amount = request.amount();
    switch (request.op()) {
      case CLAIM, ENTER -> body.put("item", request.item()).put("quantity", amount);
      case BASKET, CHANGE_BASKET, CONFIRM_BASKET ->
          request
              .lines()
              .forEach(
                  (item, units) ->
                      body.withArrayProperty("lines")
                          .addObject()
                          .put("item", item)
                          .put("quantity", units));
      case LOAD_CODES -> request.loads().forEach(body.putArray("codes")::add);
      case DRAW_BATCH, WITHDRAW_CODES -> body.put("count", amount);
      case CONFIRM_LATE -> body.put("ifAvailable", true);
      case REFUND -> body.put("refund", true);
      case EXTEND, EXTEND_BASKET -> body.put("hold", amount + "ms");
      case PART_REFUND -> body.put("quantity", amount);
      case WRITE_OFF -> body.put("quantity", amount).put("restock", false);
      case ADJUST ->
          (asList(request) ? body.putArray("items").addObject().put("item", request.item()) : body)
              .put("delta", amount);
      case SET_ODDS -> body.put("probability", probability(amount));
      default -> {}
    }
    return body.toString();
  }

  static String describe(Terms terms) {
    Terms.Extras extras = terms.extras();
    ObjectNode campaign = limited(JSON.createObjectNode(), terms.userLimit());
    // It is about noon there, so no day turns.
    campaign.put(
        "timeZone", "Etc/GMT%+d".formatted(Instant.now().atOffset(ZoneOffset.UTC).getHour() - 12));
    if (terms.draw()) {
      campaign
          .put("kind", "draw")
          .put("fallback", terms.fallback())
          .put("oddsEdits", "paused_only");
      campaign.putObject("chances").put("total", terms.chances());
      campaign.putArray("tiers").add(Terms.VIP);
      campaign.putObject("guarantee").put("after", extras.misses()).put("item", extras.guarantee());
    }
    if (terms.holdMillis() > 0) {
      campaign.put("hold", terms.holdMillis() + "ms");
    }
    if (extras.startsAtMillis() > 0) {
      campaign
          .put("startsAt", time(extras.startsAtMillis()))
          .putObject("earlyAccess")
          .put(Terms.VIP, time(0));
    }
    if (extras.entriesPerUser() != Terms.UNLIMITED) {
      campaign.put("entriesPerUser", extras.entriesPerUser());
    }
    if (terms.hasLine()) {
      campaign.putObject("raffle").put("closesAt", time(extras.closesAtMillis()));
    }
    if (terms.userLimit() != Terms.UNLIMITED) {
      // It gives the gate rate keys to lose. Its refusals decide nothing, so it is no term.
      campaign.putObject("rateLimit").put("limit", 5).put("window", "1s");
    }
    for (Cap cap : extras.caps()) {
      ObjectNode limit = campaign.withArrayProperty("limits").addObject();
      limit.put("id", cap.id()).put("tag", cap.id()).put("max", cap.max());
      limit.put("per", cap.perDevice() ? "device" : "user").put("refill", cap.refill());
      if (cap.daily()) {
        limit.put("every", "day");
      }
    }
    ArrayNode items = campaign.putArray("items");
    terms
        .lots()
        .forEach(
            lot ->
                describe(
                    lot,
                    terms.capsOn(lot.item()),
                    items.addObject().put("codes", terms.hasCodes(lot.item()))));
    return campaign.toString();
  }

  private static void describe(Lot lot, List<Cap> caps, ObjectNode item) {
    limited(item, lot.userLimit()).put("id", lot.item()).put("stock", lot.stock());
    caps.forEach(cap -> item.withArrayProperty("tags").add(cap.id()));
    if (lot.rolls() > 0) {
      item.put("probability", probability(lot.rolls()));
    }
    if (lot.vipRolls() > 0) {
      item.putObject("tiers").put(Terms.VIP, probability(lot.vipRolls()));
    }
    if (lot.startsAtMillis() > 0) {
      item.put("startsAt", time(lot.startsAtMillis()));
    }
    if (lot.releaseMillis() > 0) {
      item.putObject("release")
          .put("from", time(lot.startsAtMillis()))
          .put("every", lot.releaseMillis() + "ms")
          .put("units", 1)
          .put("secret", true);
    }
  }

  private static ObjectNode limited(ObjectNode settings, long userLimit) {
    return userLimit == Terms.UNLIMITED ? settings : settings.put("userLimit", userLimit);
  }

  private static BigDecimal probability(long rolls) {
    return BigDecimal.valueOf(rolls, 9);
  }

  private static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }
}
