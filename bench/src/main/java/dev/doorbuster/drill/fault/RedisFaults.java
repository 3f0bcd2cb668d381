package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What can be done to Redis in any topology. */
record RedisFaults(Supplier<List<RedisServer>> primaries, Spells spells) {
  /** Changes one key in one step, and only if it has not expired since it was picked. */
  private static final String FALSIFY =
      """
      local kind = redis.call('TYPE', KEYS[1]).ok
      if kind == 'hash' then
        for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
          redis.call('HSET', KEYS[1], field, ARGV[1])
        end
      elseif kind ~= 'none' then
        redis.call('SET', KEYS[1], ARGV[1], 'KEEPTTL')
      end
      """;

  private static final List<String> FALSE_VALUES = List.of("0", "-1", "999999999999999", "junk");

  List<Fault> all() {
    return List.of(
        new Fault("Redis: FLUSHALL", () -> spells.repeatedly(() -> onAll("FLUSHALL"))),
        new Fault("Redis: SCRIPT FLUSH", () -> spells.repeatedly(() -> onAll("SCRIPT", "FLUSH"))),
        new Fault(
            "Redis: one key deleted", () -> toOneKey((redis, key) -> redis.command("DEL", key))),
        new Fault("Redis: one key overwritten", () -> toOneKey(this::overwrite)),
        new Fault("Redis: eviction", this::evict),
        new Fault(
            "Redis: full",
            () -> spells.lasting(() -> limitMemory("1", "noeviction"), this::unlimitMemory)),
        new Fault(
            "Redis: SIGSTOP",
            () ->
                spells.lasting(
                    () -> primaries.get().forEach(RedisServer::freeze),
                    () -> primaries.get().forEach(RedisServer::thaw))));
  }

  private void overwrite(RedisServer redis, String key) {
    if (spells.random().nextInt(4) == 0) {
      redis.command("SET", key, "of the wrong type", "PX", "2000");
    } else {
      redis.command("EVAL", FALSIFY, "1", key, spells.oneOf(FALSE_VALUES));
    }
  }

  private void toOneKey(BiConsumer<RedisServer, String> harm) {
    spells.repeatedly(
        () ->
            Await.until(
                "a key to harm",
                () -> {
                  RedisServer redis = spells.oneOf(primaries.get());
                  // Kept replies far outnumber the keys that matter more, so pick a kind of key
                  // first.
                  Map<String, List<String>> byShape =
                      redis.list("KEYS", "*").stream()
                          .collect(
                              Collectors.groupingBy(key -> key.replaceAll("(}.{0,3}).*", "$1")));
                  if (!byShape.isEmpty()) {
                    harm.accept(redis, spells.oneOf(spells.oneOf(List.copyOf(byShape.values()))));
                  }
                  return !byShape.isEmpty();
                }));
  }

  /** Squeezes memory to just under what is in use, so that Redis picks keys to drop. */
  private void evict() {
    long before = sum("evicted_keys");
    Await.until(
        "Redis to evict a key",
        () -> {
          spells.repeatedly(
              () -> {
                for (RedisServer redis : primaries.get()) {
                  redis.command("CONFIG", "SET", "maxmemory-policy", "allkeys-random");
                  redis.command(
                      "CONFIG", "SET", "maxmemory", "" + info(redis, "used_memory") * 7 / 8);
                }
                unlimitMemory();
              });
          return sum("evicted_keys") > before;
        });
  }

  private void limitMemory(String bytes, String policy) {
    onAll("CONFIG", "SET", "maxmemory-policy", policy);
    onAll("CONFIG", "SET", "maxmemory", bytes);
  }

  private void unlimitMemory() {
    limitMemory("0", "noeviction");
  }

  private void onAll(String... command) {
    primaries.get().forEach(redis -> redis.command(command));
  }

  private long sum(String field) {
    return primaries.get().stream().mapToLong(redis -> info(redis, field)).sum();
  }

  private static long info(RedisServer redis, String field) {
    return redis
        .command("INFO")
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .mapToLong(line -> Long.parseLong(line.substring(field.length() + 1)))
        .sum();
  }
}
