package dev.doorbuster.spring;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The settings under {@code doorbuster}. A misspelt one stops the start.
 *
 * @param url Addresses of Doorbuster's servers, to call in place of running a node.
 * @param key Secret of the access key for those servers.
 * @param deadline How long a call to the servers may go on trying.
 * @param attemptTimeout How long one server may take before the next is asked.
 * @param namespace Keeps rate-limit counters apart from those of other applications on the same
 *     Redis. Used only without a ledger, since a ledger has an id of its own.
 * @param limits Rate-limit policies by id, put at every start.
 * @param paths Rate limits on the paths of a web application, checked in order.
 * @param rooms Paths of a web application that need a pass from a waiting room.
 */
@ConfigurationProperties(prefix = "doorbuster", ignoreUnknownFields = false)
record DoorbusterProperties(
    @DefaultValue List<String> url,
    @Nullable String key,
    @DefaultValue("20s") @DurationUnit(ChronoUnit.SECONDS) Duration deadline,
    @DefaultValue("6s") @DurationUnit(ChronoUnit.SECONDS) Duration attemptTimeout,
    @DefaultValue Ledger ledger,
    @DefaultValue Redis redis,
    @DefaultValue("limit") String namespace,
    @DefaultValue Map<String, Limit> limits,
    @DefaultValue List<LimitedPath> paths,
    @DefaultValue List<RoomPaths> rooms) {

  /** With no methods, all are meant. A HEAD runs the handler of a GET. */
  static boolean covers(Set<LimitedPath.Method> methods, String method) {
    String name = method.equals("HEAD") ? "GET" : method;
    return methods.isEmpty() || methods.stream().anyMatch(it -> it.name().equalsIgnoreCase(name));
  }

  /**
   * The paths behind one waiting room.
   *
   * @param campaign The campaign's id.
   * @param patterns The paths within the application, such as /drop/**.
   * @param methods The HTTP methods. Defaults to all.
   * @param key The room's key. Needed only where the application has no ledger.
   */
  record RoomPaths(
      @Nullable String campaign,
      @DefaultValue List<String> patterns,
      @DefaultValue Set<LimitedPath.Method> methods,
      @Nullable String key) {}

  List<Policy> policies() {
    return limits.entrySet().stream().map(it -> it.getValue().toPolicy(it.getKey())).toList();
  }

  /**
   * The SQL side.
   *
   * @param enabled Whether to make a Doorbuster bean when there is a DataSource. Without one, rate
   *     limits still work and no table is made.
   * @param threads How many campaigns can commit at once.
   * @param queueMax How many calls may wait on one campaign.
   * @param poolSize Size of Doorbuster's own copy of the application's HikariCP pool. Defaults to
   *     threads + 7, the most that the engine uses at once. 0 shares the application's pool.
   * @param recovery Whether to put back commits that the database loses, or else pause the
   *     campaign.
   * @param failoverWait How long a silent instance is waited for after a failover. Set it only if
   *     replication is synchronous. By default the wait has no end.
   * @param allowLossyDatabase Whether to start on a database that does not flush on commit. It is
   *     for development.
   * @param rehearse Whether to warm the JVM up on a throwaway SQLite ledger, at the start and ahead
   *     of each sale.
   */
  record Ledger(
      @DefaultValue("true") boolean enabled,
      @DefaultValue("4") int threads,
      @DefaultValue("65536") int queueMax,
      @Nullable Integer poolSize,
      @DefaultValue("true") boolean recovery,
      @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration failoverWait,
      @DefaultValue("false") boolean allowLossyDatabase,
      @DefaultValue("false") boolean rehearse) {
    /** Four for reads and operators, two for loading views, and one for the poll. */
    private static final int OTHER_CONNECTIONS = 7;

    int connections() {
      return poolSize == null ? threads + OTHER_CONNECTIONS : poolSize;
    }
  }

  /**
   * The Redis side.
   *
   * @param enabled Whether to use Redis when one is configured.
   * @param uri Redis to use in place of the one under spring.data.redis.
   */
  record Redis(@DefaultValue("true") boolean enabled, @Nullable String uri) {}

  /**
   * A rate limit on requests.
   *
   * @param pattern The paths within the application, such as /api/**.
   * @param methods The HTTP methods. Defaults to all.
   * @param policy The policy's id.
   * @param key Whose count to spend from: address, principal or header:NAME.
   * @param cost How much one request spends.
   */
  record LimitedPath(
      @Nullable String pattern,
      @DefaultValue Set<Method> methods,
      @Nullable String policy,
      @DefaultValue("address") String key,
      @DefaultValue("1") int cost) {
    enum Method {
      GET,
      POST,
      PUT,
      PATCH,
      DELETE,
      OPTIONS
    }
  }

  /**
   * One policy.
   *
   * @param rules Rules that a call must pass together.
   * @param whenRedisDown What to do with calls while Redis is down.
   * @param shadow Whether to refuse nothing, and only count what would have been refused.
   */
  record Limit(
      @DefaultValue List<LimitRule> rules,
      @DefaultValue("local") WhenRedisDown whenRedisDown,
      boolean shadow) {

    Policy toPolicy(String id) {
      try {
        return Policy.builder(id)
            .rules(rules.stream().map(LimitRule::toRule).toList())
            .whenRedisDown(whenRedisDown)
            .shadow(shadow)
            .build();
      } catch (DoorbusterException e) {
        throw DoorbusterException.invalid("doorbuster.limits." + id + ":", e.getMessage());
      }
    }
  }

  /**
   * One rule.
   *
   * @param name Identifies the rule's counters across edits. Defaults to its position.
   * @param algorithm How the rule counts.
   * @param limit How much is allowed in a window.
   * @param window Length of the window. A bare number is in seconds.
   * @param burst How much a token bucket allows at once. Defaults to the limit.
   */
  record LimitRule(
      @Nullable String name,
      @DefaultValue("fixed-window") Algorithm algorithm,
      @Nullable Long limit,
      @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration window,
      @Nullable Long burst) {

    Rule toRule() {
      if (limit == null || window == null) {
        throw DoorbusterException.invalid(limit == null ? "limit" : "window", "is missing");
      }
      Rule rule = Rule.of(algorithm, limit, window).withBurst(burst == null ? limit : burst);
      return name == null ? rule : rule.named(name);
    }
  }
}
