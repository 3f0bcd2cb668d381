package dev.doorbuster.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import io.lettuce.core.RedisURI;
import java.io.File;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Redis URI, as the ones that Lettuce takes. Its own parser has no form for a Cluster, takes a
 * port that is no number for part of the host, and quotes its input. Here no error quotes any part
 * of it, since in a malformed URI any part may be the password.
 */
record RedisAddress(
    Topology topology, List<RedisURI> uris, Duration timeout, Map<String, String> options) {

  enum Topology {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  private static final Duration TIMEOUT_DEFAULT = Duration.ofMillis(400);
  private static final Duration CONNECT_TIMEOUT_MIN = Duration.ofMillis(1500);
  private static final List<String> FILE_OPTIONS = List.of("ca", "cert", "key");
  private static final List<String> OPTIONS =
      List.of("timeout", "ca", "cert", "key", "sentinelUser", "sentinelPassword");

  private static final Pattern URI =
      Pattern.compile(
          "(?i)redis(?<tls>s)?(?:-(?<topology>sentinel|cluster))?://(?:(?<login>[^/?#]*)@)?"
              + "(?<hosts>[^/?#@]*)(?:/(?<database>\\d{0,4}))?(?:\\?(?<query>[^#]*))?(?:#(?<master>[^@?]*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:\\[(?<v6>[0-9A-Fa-f:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5}))?");
  private static final Pattern TIMEOUT = Pattern.compile("(\\d{1,5})(ms|s)");

  static RedisAddress parse(String text) {
    Matcher uri = URI.matcher(text.strip());
    if (!uri.matches()) {
      throw invalid(
          "must look like redis://[[user]:password@]host[:port][/database], rediss://...,"
              + " redis-sentinel://host:port,host:port#name or redis-cluster://host:port,host:port"
              + " (percent-encode / ? # and % in a password)");
    }
    String kind = uri.group("topology");
    Topology topology =
        kind == null ? Topology.STANDALONE : Topology.valueOf(kind.toUpperCase(Locale.ROOT));
    boolean tls = uri.group("tls") != null;
    String number = uri.group("database");
    int database = number == null || number.isEmpty() ? 0 : Integer.parseInt(number);
    String master = decode(uri.group("master"));
    String[] hosts = uri.group("hosts").split(",", -1);
    if (topology == Topology.STANDALONE && hosts.length > 1) {
      throw invalid("names several hosts: use redis-sentinel:// or redis-cluster://");
    }
    if (topology == Topology.SENTINEL && master == null) {
      throw invalid("must end in the master's name, as in redis-sentinel://host:26379#mymaster");
    }
    if (topology != Topology.SENTINEL && master != null) {
      throw invalid("has a #name, which only redis-sentinel:// takes");
    }
    if (topology == Topology.CLUSTER && database != 0) {
      throw invalid("names a database, but a Cluster has only database 0");
    }
    Map<String, String> options = options(uri.group("query"));
    checkFiles(options, tls);
    Duration timeout = timeout(options.get("timeout"));
    Duration connecting = Collections.max(List.of(timeout, CONNECT_TIMEOUT_MIN));

    List<RedisURI.Builder> servers = new ArrayList<>();
    if (master == null) {
      Stream.of(hosts).forEach(host -> servers.add(at(host, RedisURI.DEFAULT_REDIS_PORT)));
    } else {
      servers.add(RedisURI.builder().withSentinelMasterId(master));
      for (String host : hosts) {
        RedisURI.Builder sentinel = at(host, RedisURI.DEFAULT_SENTINEL_PORT);
        logIn(sentinel, options.get("sentinelUser"), options.get("sentinelPassword"));
        servers.get(0).withSentinel(sentinel.withSsl(tls).withTimeout(connecting).build());
      }
    }
    String login = requireNonNullElse(uri.group("login"), "");
    int colon = login.indexOf(':');
    for (RedisURI.Builder server : servers) {
      logIn(
          server,
          decode(login.substring(0, Math.max(colon, 0))),
          decode(login.substring(colon + 1)));
      server.withDatabase(database).withSsl(tls).withTimeout(connecting);
    }
    return new RedisAddress(
        topology, servers.stream().map(RedisURI.Builder::build).toList(), timeout, options);
  }

  private static void checkFiles(Map<String, String> options, boolean tls) {
    if (options.containsKey("cert") != options.containsKey("key")) {
      throw invalid("needs the options cert and key together");
    }
    for (String name : FILE_OPTIONS) {
      String path = options.get(name);
      if (path != null && !tls) {
        throw invalid("has the option " + name + " but no TLS: start it with rediss");
      }
      if (path != null && !(new File(path).isFile() && new File(path).canRead())) {
        throw invalid("has the option " + name + ", which is not a readable file");
      }
    }
  }

  @Nullable File file(String option) {
    String path = options.get(option);
    return path == null ? null : new File(path);
  }

  private static RedisURI.Builder at(String text, int defaultPort) {
    Matcher host = HOST.matcher(text);
    if (!host.matches()) {
      throw invalid("needs each host as name or name:port, with the port a number");
    }
    int port = host.group("port") == null ? defaultPort : Integer.parseInt(host.group("port"));
    if (port < 1 || port > 65_535) {
      throw invalid("has a port outside 1 to 65535");
    }
    return RedisURI.Builder.redis(host.group(host.group("v6") == null ? "name" : "v6"), port);
  }

  private static void logIn(
      RedisURI.Builder uri, @Nullable String user, @Nullable String password) {
    char[] secret = password == null ? new char[0] : password.toCharArray();
    if (user != null) {
      uri.withAuthentication(user, secret);
    } else if (password != null) {
      uri.withPassword(secret);
    }
  }

  private static Map<String, String> options(@Nullable String query) {
    if (query == null || query.isEmpty()) {
      return Map.of();
    }
    Map<String, String> options = new HashMap<>();
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String value = parts.length == 2 ? decode(parts[1]) : null;
      if (value == null || !OPTIONS.contains(parts[0]) || options.put(parts[0], value) != null) {
        throw invalid(
            "takes only these options, each once and with a value: " + String.join(", ", OPTIONS));
      }
    }
    return Map.copyOf(options);
  }

  private static Duration timeout(@Nullable String text) {
    if (text == null) {
      return TIMEOUT_DEFAULT;
    }
    Matcher timeout = TIMEOUT.matcher(text);
    long millis =
        timeout.matches()
            ? Long.parseLong(timeout.group(1)) * (timeout.group(2).equals("s") ? 1000 : 1)
            : 0;
    if (millis < 100 || millis > 60_000) {
      throw invalid("needs a timeout from 100ms to 60s");
    }
    return Duration.ofMillis(millis);
  }

  private static @Nullable String decode(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw invalid("has a broken percent escape: write % as %25");
    }
  }

  private static DoorbusterException invalid(String problem) {
    return DoorbusterException.invalid("redis", "URI " + problem);
  }

  /** The hosts alone, so that it is safe to log. */
  @Override
  public String toString() {
    return (topology == Topology.SENTINEL ? uris.get(0).getSentinels() : uris)
        .stream()
            .map(host -> host.getHost() + ":" + host.getPort())
            .collect(Collectors.joining(","));
  }
}
