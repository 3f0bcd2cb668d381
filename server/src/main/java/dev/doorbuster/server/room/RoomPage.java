package dev.doorbuster.server.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.server.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page around a scene. Its style and script are in it, so it takes one request. */
final class RoomPage {
  private static final String HTML = "text/html; charset=utf-8";
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final String TEMPLATE = resource("page.html");
  private static final String STYLE = resource("page.css");
  private static final String SCRIPT = resource("page.js");
  private static final String POLICY =
      "default-src 'none'; img-src 'self' data:; connect-src 'self'; style-src 'unsafe-inline';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'self'; script-src 'sha256-"
          + sha256(SCRIPT)
          + "'";

  /** A refresh interrupts a screen reader, so it comes no sooner than this. */
  private static final long REFRESH_SECONDS_MIN = 2;

  private RoomPage() {}

  static Response whole(int status, Scene scene, Words in, @Nullable String next) {
    Duration retryAfter = scene.retryAfter();
    Map<String, String> values =
        Map.of(
            "lang",
            in.tag,
            "title",
            Scene.escape(scene.name(in)),
            "refresh",
            retryAfter == null
                ? ""
                : "<noscript><meta http-equiv=\"refresh\" content=\""
                    + Math.max(REFRESH_SECONDS_MIN, (retryAfter.toMillis() + 999) / 1000)
                    + "\"></noscript>",
            "style",
            STYLE,
            "main",
            scene.html(in, next),
            "offline",
            in.get("offline"),
            "script",
            SCRIPT);
    return html(
            status,
            SLOT.matcher(TEMPLATE)
                .replaceAll(
                    slot -> Matcher.quoteReplacement(values.getOrDefault(slot.group(1), ""))))
        .withHeader("Referrer-Policy", "same-origin");
  }

  /** Returns only what changes, for the page's script. */
  static Response part(int status, Scene scene, Words in) {
    return html(status, scene.html(in, null));
  }

  private static Response html(int status, String text) {
    return Response.of(status, HTML, text.getBytes(UTF_8))
        .withHeader("Content-Security-Policy", POLICY)
        .withHeader("X-Content-Type-Options", "nosniff");
  }

  static String resource(String name) {
    try (InputStream in = requireNonNull(RoomPage.class.getResourceAsStream(name))) {
      // A browser hashes a script with its line ends made uniform.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
