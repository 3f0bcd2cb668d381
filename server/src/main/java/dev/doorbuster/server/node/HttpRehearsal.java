package dev.doorbuster.server.node;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs sales on a throwaway node, so that the JVM has compiled the hot path before a real one
 * opens. That node has its own SQLite file, port, tokens and metrics, a stand-in for Redis, and no
 * webhook.
 */
final class HttpRehearsal {
  private static final int GRANT_WAVES = 12;
  private static final int WAVES = 40;
  private static final Pattern CLAIM_ID = Pattern.compile("^\\{\"id\":\"([^\"]+)");

  private final Node node;
  private final long endNanos;

  private HttpRehearsal(Node node, long endNanos) {
    this.node = node;
    this.endNanos = endNanos;
  }

  /** Rehearses for about so long, or until interrupted, and returns how many answers it got. */
  static long run(Path folder, Duration length, boolean withRedis) throws IOException {
    long endNanos = System.nanoTime() + length.toNanos();

    try (RehearsalRedis redis = withRedis ? new RehearsalRedis() : null;
        Node node = Node.start(options(folder, redis))) {
      HttpRehearsal rehearsal = new HttpRehearsal(node, endNanos);
      long answers = 0;
      int round = 0;
      do {
        answers += rehearsal.round(round++);
      } while (rehearsal.hasTime());
      return answers;
    }
  }

  private static NodeOptions options(Path folder, @Nullable RehearsalRedis redis) {
    String host = InetAddress.getLoopbackAddress().getHostAddress();
    NodeOptions options =
        NodeOptions.parse("--host", host, "--port", "0", "--data", folder.toString());
    options.engine.redis = redis == null ? null : redis.uri();
    return options;
  }

  /**
   * One campaign from new connections to sell-out. Rounds differ, so that few branches stay unseen.
   */
  private long round(int round) throws IOException {
    boolean draw = round % 5 == 4;
    boolean holds = round % 3 != 2;
    Settings settings =
        (draw ? Settings.draw().chancesTotal(1) : Settings.sale())
            .startsAt(round % 4 == 3 ? null : Instant.now())
            .userLimit(1)
            .hold(holds ? Duration.ofMinutes(15) : null)
            .rateLimit(
                round % 2 == 0 ? null : Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
            .build();
    ItemSpec item =
        ItemSpec.of("item", (long) GRANT_WAVES * RehearsalCrowd.CONNECTIONS - 1)
            .withProbability(draw ? new BigDecimal("0.1") : null);
    String id = "rehearsal-" + "0".repeat(round * 7 % 24) + round;
    node.doorbuster().create(id, settings, List.of(item));

    String path = "/v1/campaigns/" + id + (draw ? "/draws" : "/claims");
    try (RehearsalCrowd crowd =
        new RehearsalCrowd(URI.create(node.url()).getPort(), requireNonNull(node.tokens()).app())) {
      for (int wave = 0; wave < (draw ? GRANT_WAVES : WAVES) && (wave == 0 || hasTime()); wave++) {
        String users =
            (wave % 4 == 3 ? "{ 'user': '" : "{'user':'") + "u".repeat(wave % 20) + wave + "-";
        List<String> answers =
            crowd.post(i -> path, i -> users + i + (draw ? "'}" : "','item':'item'}"));
        if (holds && !draw && wave < GRANT_WAVES && wave % 2 == 0) {
          crowd.post(
              i -> path + "/" + claimId(answers.get(i)) + (i % 8 == 0 ? "/cancel" : "/confirm"),
              i -> "");
        }
      }
      return crowd.answers();
    }
  }

  private static String claimId(String answer) {
    Matcher id = CLAIM_ID.matcher(answer);
    return id.find() ? id.group(1) : "none";
  }

  private boolean hasTime() {
    return System.nanoTime() - endNanos < 0 && !Thread.currentThread().isInterrupted();
  }
}
