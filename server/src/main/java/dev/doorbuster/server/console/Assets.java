package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** The styles and scripts, from memory. Their addresses change with their content. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  private record Asset(String type, String text) {}

  private static final Map<String, Asset> FILES =
      Map.of(
          "console.css", new Asset("text/css", read("console.css")),
          "console.js", new Asset("text/javascript", read("console.js")),
          "charts.js", new Asset("text/javascript", read("charts.js")),
          "icon.svg", new Asset("image/svg+xml", read("icon.svg")),
          "uplot.css", new Asset("text/css", read(UPLOT + "uPlot.min.css")),
          "uplot.js", new Asset("text/javascript", read(UPLOT + "uPlot.iife.min.js")));

  private Assets() {}

  static String link(String name) {
    int version = requireNonNull(FILES.get(name), name).text().hashCode();
    return "/console/assets/" + name + "?v=" + Integer.toHexString(version);
  }

  static void serve(RoutingContext context) {
    Asset asset = FILES.get(context.pathParam("name"));
    if (asset == null) {
      context.next();
      return;
    }
    // During a rolling upgrade an old node must not fill the cache under a new address.
    if (link(context.pathParam("name")).equals(context.request().uri())) {
      context.response().putHeader("Cache-Control", "max-age=31536000, immutable");
    }
    Reply.of(200, asset.type(), asset.text()).send(context);
  }

  static String read(String resource) {
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
