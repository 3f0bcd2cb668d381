package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A browser without scripts: it keeps cookies, reads pages and sends their forms. */
public final class Visitor {
  static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  final Map<String, String> cookies = new HashMap<>();
  final Map<String, String> headers = new HashMap<>();
  private final String url;

  Visitor(String url) {
    this.url = url;
  }

  public static Visitor signedIn(String url, String token) {
    Visitor visitor = new Visitor(url);
    assertThat(visitor.get(SignInPages.PATH).submit("token", token).status()).isEqualTo(303);
    return visitor;
  }

  public record Answer(Visitor visitor, HttpResponse<String> response, Document html) {
    int status() {
      return response.statusCode();
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse(null);
    }

    public String text(String selector) {
      return html.select(selector).text();
    }

    /** Returns the error that stands beside a field. */
    String errorAt(String field) {
      Element about = html.getElementById("about-" + field);
      return about != null && about.hasClass("error") ? about.text() : null;
    }

    Answer follow() {
      assertThat(status()).as(text("main .problem, main .error, h1")).isEqualTo(303);
      return visitor.get(header("Location"));
    }

    /** Ticks every warning, and sends the form again. */
    Answer agree() {
      assertThat(html.select(".question input").attr("checked", "")).isNotEmpty();
      return submit();
    }

    /** Sends the page's form, with these fields filled in. */
    Answer submit(String... namesAndValues) {
      FormElement form = (FormElement) html.expectFirst("form:has(#submit)");
      Map<String, String> fields = new LinkedHashMap<>();
      form.formData().forEach(field -> fields.put(field.key(), field.value()));
      for (int i = 0; i < namesAndValues.length; i += 2) {
        fields.put(namesAndValues[i], namesAndValues[i + 1]);
      }
      return visitor.post(
          form.attr("action"),
          fields.entrySet().stream()
              .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
              .collect(Collectors.joining("&")));
    }
  }

  String csrf() {
    return get("/").html().expectFirst("[name=csrf]").val();
  }

  public Answer get(String path) {
    return send(HttpRequest.newBuilder(URI.create(url + path)));
  }

  Answer post(String path, String body) {
    return send(
        HttpRequest.newBuilder(URI.create(url + path))
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private Answer send(HttpRequest.Builder request) {
    headers.forEach(request::header);
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
    }
    HttpResponse<String> response =
        HTTP.sendAsync(
                request.timeout(Duration.ofMinutes(1)).build(),
                HttpResponse.BodyHandlers.ofString())
            .join();
    for (String cookie : response.headers().allValues("Set-Cookie")) {
      String[] pair = cookie.substring(0, cookie.indexOf(';')).split("=", 2);
      cookies.put(pair[0], pair[1]);
    }
    return new Answer(this, response, Jsoup.parse(response.body()));
  }
}
