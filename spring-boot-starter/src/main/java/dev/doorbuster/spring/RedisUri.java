package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.util.StringUtils.hasLength;
import static org.springframework.util.StringUtils.hasText;

import dev.doorbuster.DoorbusterException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.core.env.Environment;

/**
 * Turns {@code spring.data.redis.*} into Doorbuster's URI. It reads the properties, since Boot's
 * classes for them differ by version and are absent without Spring Data Redis.
 */
final class RedisUri {
  private static final String PREFIX = "spring.data.redis.";

  /** The servers' {@code DOORBUSTER_REDIS}. */
  private static final String SERVERS = "doorbuster.redis";

  private static final Pattern URL =
      Pattern.compile(
          "redis(?<tls>s)?://(?<login>[^/?#]*@)?(?<host>[^/?#@]+)(?:/(?<database>\\d*))?(?:\\?.*)?");

  private final Binder binder;

  private RedisUri(Binder binder) {
    this.binder = binder;
  }

  /** Returns null if the application names no Redis. */
  static @Nullable String of(DoorbusterProperties.Redis own, Environment environment) {
    if (!own.enabled()) {
      return null;
    }
    Binder binder = Binder.get(environment);
    String uri = hasText(own.uri()) ? own.uri() : binder.bind(SERVERS, String.class).orElse("");
    return hasText(uri) ? uri : new RedisUri(binder).fromSpring();
  }

  /** Boot reads the servers' variable as a text, where it wants a group of properties. */
  static BindHandler allowingServersVariable(BindHandler parent) {
    return new AbstractBindHandler(parent) {
      @Override
      public Object onFailure(
          ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error)
          throws Exception {
        return name.toString().equals(SERVERS) && error instanceof ConverterNotFoundException
            ? new DoorbusterProperties.Redis(true, null)
            : super.onFailure(name, target, context, error);
      }
    };
  }

  private @Nullable String fromSpring() {
    if (hasText(text("ssl.bundle")) && flag("ssl.enabled", true)) {
      throw unsupported("ssl.bundle", "rediss://host:port?ca=/path/to/ca.pem");
    }
    if (!list("masterreplica.nodes").isEmpty()) {
      throw unsupported("masterreplica.nodes", "the primary's redis://host:port");
    }
    String login = login();
    String host = host();
    String database = text("database");
    boolean tls = flag("ssl.enabled", false);
    if (hasText(text("url"))) {
      Matcher url = URL.matcher(text("url"));
      if (!url.matches()) {
        // Not quoted, since it may hold a password.
        throw DoorbusterException.invalid(
            PREFIX + "url", "must look like redis://[user:password@]host[:port][/database]");
      }
      login = Objects.requireNonNullElse(url.group("login"), "");
      host = url.group("host");
      database = Objects.requireNonNullElse(url.group("database"), "");
      tls |= url.group("tls") != null;
    }
    String scheme = tls ? "rediss" : "redis";
    String path = database.isEmpty() ? "" : "/" + database;
    if (!list("sentinel.nodes").isEmpty()) {
      return scheme + "-sentinel://" + login + nodes("sentinel.nodes") + path + sentinelSuffix();
    }
    if (!list("cluster.nodes").isEmpty()) {
      return scheme + "-cluster://" + login + nodes("cluster.nodes");
    }
    boolean named = !(host + login + database).isEmpty() || tls;
    return named ? scheme + "://" + login + (host.isEmpty() ? "localhost" : host) + path : null;
  }

  private String login() {
    String password = text("password");
    return hasLength(password) ? encode(text("username")) + ":" + encode(password) + "@" : "";
  }

  private String host() {
    String host = text("host");
    String port = text("port");
    if (host.contains(":") && !host.startsWith("[")) {
      host = "[" + host + "]";
    }
    return port.isEmpty() ? host : (host.isEmpty() ? "localhost" : host) + ":" + port;
  }

  private String sentinelSuffix() {
    if (!hasText(text("sentinel.master"))) {
      throw DoorbusterException.invalid(PREFIX + "sentinel.master", "is missing");
    }
    StringJoiner options = new StringJoiner("&", "?", "").setEmptyValue("");
    if (hasLength(text("sentinel.username"))) {
      options.add("sentinelUser=" + encode(text("sentinel.username")));
    }
    if (hasLength(text("sentinel.password"))) {
      options.add("sentinelPassword=" + encode(text("sentinel.password")));
    }
    return options + "#" + encode(text("sentinel.master"));
  }

  private String nodes(String name) {
    return list(name).stream().map(String::strip).collect(Collectors.joining(","));
  }

  private String text(String name) {
    return binder.bind(PREFIX + name, String.class).orElseGet(() -> "");
  }

  private boolean flag(String name, boolean otherwise) {
    return binder.bind(PREFIX + name, Boolean.class).orElseGet(() -> otherwise);
  }

  private List<String> list(String name) {
    return binder.bind(PREFIX + name, Bindable.listOf(String.class)).orElseGet(List::of);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static DoorbusterException unsupported(String name, String uri) {
    return DoorbusterException.invalid(
        PREFIX + name, "is not supported by Doorbuster: set doorbuster.redis.uri to " + uri);
  }
}
