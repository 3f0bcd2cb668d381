package dev.doorbuster.bench.stage;

import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Totals that only grow, read before and after a round: CPU time, and the servers' counters. */
final class Costs {
  private static final Pattern COMMAND = Pattern.compile("calls=(\\d+),usec=(\\d+)");

  private final List<Consumer<Map<String, Double>>> readers = new ArrayList<>();

  Costs() {
    // Not its descendants: those are the servers.
    readers.add(totals -> totals.put("cpu us: jvm", cpuMicros(ProcessHandle.current())));
    readers.add(
        totals ->
            totals.put(
                "jvm gc pause us",
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToDouble(collector -> collector.getCollectionTime() * 1e3)
                    .sum()));
    readers.add(
        totals ->
            totals.put(
                "jvm compiler us",
                ManagementFactory.getCompilationMXBean().getTotalCompilationTime() * 1e3));
  }

  void watch(String name, long pid) {
    ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
    // Remembers children that have ended, such as PostgreSQL's, so that the total never falls.
    Map<Long, Double> byProcess = new HashMap<>();
    readers.add(
        totals -> {
          Stream.concat(Stream.of(process), process.descendants())
              .forEach(each -> byProcess.merge(each.pid(), cpuMicros(each), Math::max));
          totals.put("cpu us: " + name, byProcess.values().stream().reduce(0.0, Double::sum));
        });
  }

  void watch(RedisServer redis) {
    watch("redis", redis.pid());
    readers.add(
        totals ->
            Statistics.info(redis, "commandstats")
                .forEach(
                    (field, value) -> {
                      Matcher counts = COMMAND.matcher(value);
                      String command = field.replace("cmdstat_", "");
                      if (counts.find() && !command.equals("info")) {
                        totals.put("redis calls: " + command, Double.valueOf(counts.group(1)));
                        totals.put("redis us: " + command, Double.valueOf(counts.group(2)));
                      }
                    }));
  }

  void watch(DatabaseServer server, TestDatabase database) {
    watch("database", server.pid());
    readers.add(
        totals ->
            Statistics.counters(database)
                .forEach((name, count) -> totals.put("database: " + name, (double) count)));
  }

  Map<String, Double> read() {
    Map<String, Double> totals = new HashMap<>();
    readers.forEach(reader -> reader.accept(totals));
    return totals;
  }

  private static double cpuMicros(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e3;
  }
}
