package dev.doorbuster.internal.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** This JVM and another, whose clock is a minute ahead, share one limit. */
@Tag("slow")
class TwoProcessesTest {
  private static final String ANSWER = "answer ";

  @Test
  @Timeout(180)
  void exactlyTheLimitIsAllowedWithEveryAlgorithm() throws IOException {
    try (RedisServer redis = RedisServer.start();
        RateLimits limits = open(redis.uri())) {
      Process other = startAMinuteAhead(redis.uri());
      try (BufferedReader answers = other.inputReader(UTF_8)) {
        long startedAt = System.currentTimeMillis();
        tell(other, "clock");
        assertThat(next(answers))
            .isBetween(startedAt + 60_000, System.currentTimeMillis() + 60_000);

        for (Algorithm algorithm : Algorithm.values()) {
          tell(other, algorithm.name());
          long here = crowd(limits.limiter(algorithm.name()));
          assertThat(here + next(answers)).as("%s", algorithm).isEqualTo(100);
        }
      } finally {
        other.destroyForcibly();
      }
    }
  }

  /** The other process: answers each line of its input, and ends with it. */
  public static void main(String[] args) throws IOException {
    try (RateLimits limits = open(args[0]);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        long answer =
            line.equals("clock") ? System.currentTimeMillis() : crowd(limits.limiter(line));
        System.out.println(ANSWER + answer);
      }
    }
  }

  private static RateLimits open(String uri) {
    RateLimits limits = RateLimits.builder().redis(uri + "?timeout=60s").build();
    for (Algorithm algorithm : Algorithm.values()) {
      // A minute of skew would end a window or, at this slower rate, earn a token.
      Duration window = Duration.ofMinutes(algorithm == Algorithm.TOKEN_BUCKET ? 100 : 1);
      limits.put(
          Policy.builder(algorithm.name())
              .rule(Rule.of(algorithm, 100, window))
              .whenRedisDown(WhenRedisDown.DENY)
              .build());
    }
    return limits;
  }

  private static long crowd(Limiter limiter) {
    List<CompletableFuture<Decision>> calls =
        Stream.generate(() -> limiter.acquireAsync("k").toCompletableFuture()).limit(2500).toList();
    return calls.stream().filter(call -> call.join().allowed()).count();
  }

  private static Process startAMinuteAhead(String uri) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(NodeProcess.QUICK_JVM);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(TwoProcessesTest.class.getName(), uri));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("LD_PRELOAD", Programs.find("faketime") + "/libfaketime.so.1");
    builder.environment().put("FAKETIME", "+60s");
    builder.environment().put("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    builder.environment().put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    return builder.start();
  }

  private static void tell(Process process, String line) throws IOException {
    process.outputWriter(UTF_8).append(line).append('\n').flush();
  }

  private static long next(BufferedReader output) throws IOException {
    StringBuilder log = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(ANSWER)) {
        return Long.parseLong(line.substring(ANSWER.length()));
      }
      log.append(line).append('\n');
    }
    throw new AssertionError("the other process ended:\n" + log);
  }
}
