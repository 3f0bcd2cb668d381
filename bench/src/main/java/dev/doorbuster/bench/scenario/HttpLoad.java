package dev.doorbuster.bench.scenario;

import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.stage.Resources;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Scratch;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/** Claims over HTTP: flat out from wrk, and on a timetable, which wrk cannot keep, from here. */
final class HttpLoad implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Pattern RESULT =
      Pattern.compile("result (\\d+) (\\d+) (\\d+) (\\d+) (\\d+)");

  private static final Pattern PERCENTILE = Pattern.compile("percentile (\\d+)");

  private final Path wrk = Programs.find("wrk").resolve("wrk");
  private final Path script = Scratch.folder("wrk").resolve("claims.lua");
  private final Vertx vertx = Vertx.vertx();
  private final HttpClientAgent client =
      vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(256));

  /** Where claims go, and the status and a part of the body that their answers should have. */
  record Route(int port, String path, int status, String text) {
    static Route claims(int port, String campaign, int status, String text) {
      return new Route(port, "/v1/campaigns/" + campaign + "/claims", status, text);
    }
  }

  HttpLoad() throws IOException {
    this("");
  }

  /** Adds to wrk's script, which can so send something else. */
  HttpLoad(String moreLua) throws IOException {
    Files.writeString(script, Resources.text(HttpLoad.class, "claims.lua") + moreLua);
  }

  Load to(Route route, int connections) {
    Load timetabled = Load.async(connections, () -> send(route), (Boolean right) -> right);
    return pace -> pace.timetabled() ? timetabled.run(pace) : flatOut(route, connections, pace);
  }

  /** Returns how many of a node's claims have had this outcome, by its metrics. */
  long answered(int port, String outcome) {
    String metrics =
        client
            .request(HttpMethod.GET, port, HOST, "/metrics")
            .compose(
                request ->
                    request
                        .putHeader("Authorization", "Bearer " + NodeProcess.ADMIN_TOKEN)
                        .send()
                        .compose(response -> response.body()))
            .await()
            .toString();
    return metrics
        .lines()
        .filter(line -> line.startsWith("doorbuster_requests_total{"))
        .filter(line -> line.contains('"' + outcome + '"'))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  private Sample flatOut(Route route, int connections, Pace pace) {
    boolean readsAnswers = pace.phase() == Pace.Phase.WARM_UP;
    List<String> command = new ArrayList<>(List.of(wrk.toString(), "-t1", "-c" + connections));
    command.add("-d" + Math.max(1, Math.round(pace.seconds())));
    command.addAll(List.of("--timeout", "10", "-s", script.toString()));
    command.add("http://" + HOST + ":" + route.port() + route.path());
    command.add(NodeProcess.APP_TOKEN);
    command.add(Long.toString(ThreadLocalRandom.current().nextLong(1L << 52)));
    if (readsAnswers) {
      command.addAll(List.of(Integer.toString(route.status()), route.text()));
    }
    String output = Programs.run(command);
    Matcher result = RESULT.matcher(output);
    if (!result.find()) {
      throw new IllegalStateException("wrk gave no result:\n" + output);
    }
    long answers = Long.parseLong(result.group(2));
    long refusals = Long.parseLong(result.group(3));
    long expected =
        readsAnswers
            ? answers - Long.parseLong(result.group(5))
            : route.status() >= 400 ? refusals : answers - refusals;
    if (expected == 0 && readsAnswers) {
      throw new IllegalStateException("no answer was right for " + route + ":\n" + output);
    }
    long unexpected = answers - expected + Long.parseLong(result.group(4));
    Histogram nanos = new Histogram(3);
    PERCENTILE
        .matcher(output)
        .results()
        .forEach(micros -> nanos.recordValue(Long.parseLong(micros.group(1)) * 1000));
    return new Sample(expected, unexpected, Long.parseLong(result.group(1)) * 1000, nanos);
  }

  private CompletionStage<Boolean> send(Route route) {
    return client
        .request(HttpMethod.POST, route.port(), HOST, route.path())
        .compose(
            request ->
                request
                    .putHeader("Authorization", "Bearer " + NodeProcess.APP_TOKEN)
                    .putHeader("Content-Type", "application/json")
                    .putHeader("Idempotency-Key", Ids.random())
                    .send("{\"user\":\"" + Ids.random() + "\",\"item\":\"" + Shop.ITEM + "\"}")
                    .compose(
                        response ->
                            response
                                .body()
                                .map(
                                    body ->
                                        response.statusCode() == route.status()
                                            && body.toString().contains(route.text()))))
        .toCompletionStage();
  }
}
