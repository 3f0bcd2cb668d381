package dev.doorbuster.bench.peer;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Ports;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A bare Vert.x route in a JVM of its own: it reads a claim's body, and answers 200. */
public final class EmptyRoute implements AutoCloseable {
  private final int oneLoopPort = Ports.free();
  private final int allLoopsPort = Ports.free();
  private final Process process;

  public EmptyRoute(List<String> jvmOptions) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.add("-Dlogback.configurationFile=bench-logback.xml");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(EmptyRoute.class.getName(), "" + oneLoopPort, "" + allLoopsPort));
    process =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    Await.until(
        "the empty route",
        () -> {
          try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), allLoopsPort)) {
            return probe.isConnected();
          }
        });
  }

  /** Returns the port that one event loop serves, or the one with a loop for each core. */
  public int port(boolean allCores) {
    return allCores ? allLoopsPort : oneLoopPort;
  }

  public long pid() {
    return process.pid();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  /** Serves until standard input closes, so that it cannot outlive the run. */
  public static void main(String[] ports) throws IOException {
    Vertx vertx = Vertx.vertx(new VertxOptions().setPreferNativeTransport(true));
    deploy(vertx, Integer.parseInt(ports[0]), 1);
    deploy(vertx, Integer.parseInt(ports[1]), Runtime.getRuntime().availableProcessors());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static void deploy(Vertx vertx, int port, int loops) {
    vertx.deployVerticle(() -> new Loop(port), new DeploymentOptions().setInstances(loops)).await();
  }

  private static final class Loop extends VerticleBase {
    private final int port;

    Loop(int port) {
      this.port = port;
    }

    @Override
    public Future<?> start() {
      Buffer answer = Buffer.buffer("{}");
      Router router = Router.router(vertx);
      router
          .post("/v1/campaigns/empty/claims")
          .handler(call -> call.request().body().onSuccess(body -> call.response().end(answer)));
      HttpServerOptions options =
          new HttpServerOptions()
              .setHttp2ClearTextEnabled(false)
              .setPerFrameWebSocketCompressionSupported(false)
              .setPerMessageWebSocketCompressionSupported(false);
      return vertx
          .createHttpServer(options)
          .requestHandler(router)
          .exceptionHandler(reset -> {}) // wrk ends by dropping its connections.
          .listen(port, "127.0.0.1");
    }
  }
}
