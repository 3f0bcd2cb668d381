package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpHeaders;
import java.util.List;

/** An answer of the API. */
record Reply(int status, HttpHeaders headers, String text) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode json() {
    return parse(text);
  }

  String header(String name) {
    return headers.firstValue(name).orElse(null);
  }

  /** Returns the value at a JSON pointer, as text. */
  String at(String pointer) {
    return json().requiredAt(pointer).asText();
  }

  /** Returns one field of each object in an array. */
  List<String> each(String array, String field) {
    return json().required(array).valueStream().map(row -> row.required(field).asText()).toList();
  }

  Reply is(int expected) {
    assertThat(status).as(text).isEqualTo(expected);
    return this;
  }

  Reply is(int expected, String code) {
    return is(expected).has("/code", code);
  }

  Reply has(String pointer, Object value) {
    assertThat(at(pointer)).as("%s in %s", pointer, text).isEqualTo(String.valueOf(value));
    return this;
  }

  /** Asserts a 400 whose detail has all these words. */
  void isInvalid(String... words) {
    assertThat(is(400, "invalid").at("/detail")).contains(words);
  }

  @Override
  public String toString() {
    return status + " " + text.substring(0, Math.min(text.length(), 1_000));
  }
}
