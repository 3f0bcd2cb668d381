package dev.doorbuster.server.console;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.server.http.Callers;
import dev.doorbuster.server.http.Proxies;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Scratch;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** A node in this JVM, on a ledger of its own. */
final class Site implements AutoCloseable {
  static final String ADMIN = NodeProcess.ADMIN_TOKEN;
  static final String VIEWER = NodeProcess.VIEWER_TOKEN;
  static final String APP = NodeProcess.APP_TOKEN;

  final Node node;
  final Doorbuster engine;
  final String url;

  Site(String... flags) {
    List<String> all = new ArrayList<>(List.of(flags));
    all.addAll(List.of("--port", "0", "--data", Scratch.folder("console").toString()));
    all.addAll(List.of("--admin-token", ADMIN, "--viewer-token", VIEWER, "--app-token", APP));
    node = Node.start(NodeOptions.parse(all.toArray(String[]::new)));
    engine = node.doorbuster();
    url = node.url();
  }

  Visitor signIn(String token) {
    return Visitor.signedIn(url, token);
  }

  /** Reads the console's routes from a router, so that one that is added later is covered too. */
  List<Route> routes() {
    Vertx vertx = Vertx.vertx();
    try (Console console =
        new Console(engine, new Callers(null, engine.keys(), new Proxies(List.of())))) {
      Router router = Router.router(vertx);
      console.mount(router);
      return router.getRoutes();
    } finally {
      vertx.close().await();
    }
  }

  /** Opens a sale of ten of the item "a". */
  Sale sale(String id, Settings.Builder settings) {
    engine.create(id, settings.build(), List.of(ItemSpec.of("a", 10)));
    return engine.sale(id);
  }

  /** Sends so many users at a route of the API, all at once, and counts who got something. */
  long crowd(String route, int users, IntFunction<JsonObject> body) {
    List<CompletableFuture<HttpResponse<Void>>> answers = new ArrayList<>();
    for (int i = 0; i < users; i++) {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + "/v1/campaigns/" + route))
              .header("Authorization", "Bearer " + APP)
              .header("Content-Type", "application/json")
              .header("Idempotency-Key", UUID.randomUUID().toString())
              .POST(HttpRequest.BodyPublishers.ofString(body.apply(i).encode()))
              .build();
      answers.add(Visitor.HTTP.sendAsync(request, HttpResponse.BodyHandlers.discarding()));
    }
    return answers.stream().filter(answer -> answer.join().statusCode() == 201).count();
  }

  @Override
  public void close() {
    node.close();
  }
}
