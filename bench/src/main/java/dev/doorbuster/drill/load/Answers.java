package dev.doorbuster.drill.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Turn;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Reads HTTP responses as the contract defines them. */
final class Answers {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Answers() {}

  static Answer read(Op op, boolean idempotent, int status, String text) {
    if (op == Op.WITHDRAW && status == 204) {
      return Answer.of(Outcome.DONE, "");
    }
    JsonNode body;
    try {
      body = JSON.readTree(text);
    } catch (IOException notJson) {
      return Answer.of(Outcome.UNEXPECTED, status + " " + text);
    }
    if (status == 200 || (status == 201 && idempotent)) {
      // A change of a basket is answered 200 the first time too.
      return success(
          op,
          status == 200 && idempotent && op != Op.CHANGE_BASKET ? Outcome.REPEATED : Outcome.DONE,
          body);
    }
    String code = body.path("code").asText();
    return switch (status + " " + code) {
      case "429 rate_limited", "503 unavailable" -> Answer.of(Outcome.DECLINED, code);
      case "503 outcome_unknown" -> Answer.of(Outcome.UNKNOWN, code);
      default ->
          status == 409
              ? Answer.of(Outcome.REFUSED, code)
              : Answer.of(Outcome.UNEXPECTED, status + " " + text);
    };
  }

  private static Answer success(Op op, Outcome outcome, JsonNode body) {
    return switch (op) {
      case CLAIM, CONFIRM, CONFIRM_LATE, CANCEL, REFUND, EXTEND, PART_REFUND, WRITE_OFF ->
          new Answer(outcome, "", grant(body), null);
      case BASKET, CONFIRM_BASKET, CHANGE_BASKET, CANCEL_BASKET, EXTEND_BASKET ->
          new Answer(
              outcome,
              "",
              elements(body.path("claims")).stream().map(Answers::grant).toList(),
              List.of(),
              null);
      case DRAW, DRAW_BATCH -> {
        List<JsonNode> draws = op == Op.DRAW ? List.of(body) : elements(body.path("draws"));
        yield new Answer(
            outcome, "", claimsIn(draws), draws.stream().map(Answers::spin).toList(), null);
      }
      case ENTER -> new Answer(outcome, "", claimsIn(List.of(body)), List.of(), turn(body));
      case WITHDRAW_CODES -> new Answer(outcome, "", List.of(), List.of(), null, codes(body));
      case WITHDRAW, ADJUST, LOAD_CODES, SET_ODDS, PAUSE, RESUME, ACQUIRE -> Answer.of(outcome, "");
    };
  }

  private static List<JsonNode> elements(JsonNode array) {
    List<JsonNode> all = new ArrayList<>();
    array.forEach(all::add);
    return all;
  }

  private static List<Grant> claimsIn(List<JsonNode> records) {
    return records.stream()
        .filter(each -> each.hasNonNull("claim"))
        .map(each -> grant(each.path("claim")))
        .toList();
  }

  private static Turn turn(JsonNode entry) {
    return new Turn(
        text(entry, "id"),
        text(entry, "user"),
        text(entry, "key"),
        text(entry, "item"),
        entry.path("quantity").asLong(),
        text(entry, "state"));
  }

  private static Grant grant(JsonNode claim) {
    String expiresAt = text(claim, "expiresAt");
    return new Grant(
        text(claim, "id"),
        text(claim, "user"),
        text(claim, "key"),
        text(claim, "item"),
        claim.path("quantity").asLong(),
        text(claim, "state"),
        expiresAt.isEmpty() ? 0 : Recorder.micros(Instant.parse(expiresAt)),
        claim.path("refunded").asLong(),
        text(claim, "basket"),
        text(claim, "entry"),
        codes(claim));
  }

  private static List<String> codes(JsonNode owner) {
    return elements(owner.path("codes")).stream().map(JsonNode::asText).toList();
  }

  private static Spin spin(JsonNode draw) {
    return new Spin(
        text(draw, "user"),
        text(draw, "key"),
        draw.path("number").asLong(),
        draw.path("roll").asLong(),
        text(draw, "prize"));
  }

  private static String text(JsonNode object, String field) {
    return object.hasNonNull(field) ? object.path(field).asText() : "";
  }
}
