package dev.doorbuster.client;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.JsonInput;
import java.net.http.HttpHeaders;
import java.util.Map;

/** What a node said to one try. The status 0 stands for an answer that never came. */
record Reply(int status, HttpHeaders headers, JsonInput body) {
  private static final HttpHeaders NO_HEADERS = HttpHeaders.of(Map.of(), (name, value) -> true);

  /** The try cannot have reached a node. */
  static Reply notSent(String detail) {
    return none(Code.UNAVAILABLE, detail);
  }

  /** The try may have been committed, or may yet be. */
  static Reply lost(String detail) {
    return none(Code.OUTCOME_UNKNOWN, detail);
  }

  private static Reply none(Code code, String detail) {
    return new Reply(
        0, NO_HEADERS, JsonInput.of(Map.of("code", code.wireName(), "detail", detail)));
  }

  boolean ok() {
    return status / 100 == 2;
  }

  /** Tells whether the node is at fault, so that another may do better. */
  boolean failed() {
    return status == 0 || status == 408 || status >= 500;
  }

  /** Tells whether the library would give this as a {@code Refused}. */
  boolean refusal() {
    return status == 409 || status == 422 || status == 429;
  }

  boolean repeated() {
    return headers.firstValue("Doorbuster-Repeated").isPresent();
  }

  Code code() {
    return status == 413 || status == 414 ? Code.INVALID : Records.code(body);
  }

  String detail() {
    return Records.detail(body);
  }

  /** Returns the body of a success, and throws anything else as the library would. */
  JsonInput orThrow() {
    if (ok()) {
      return body;
    }
    String field = requireNonNullElse(body.text("field"), "");
    throw code() == Code.INVALID && !field.isEmpty() && detail().startsWith(field + " ")
        ? DoorbusterException.invalid(field, detail().substring(field.length() + 1))
        : new DoorbusterException(code(), detail());
  }
}
