package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Policies;
import dev.doorbuster.spring.DoorbusterProperties.LimitedPath;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.Principal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.util.StringUtils;
import org.springframework.web.util.UriUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import org.springframework.web.util.pattern.PatternParseException;

/** The limits under {@code doorbuster.paths} that one filter checks, on either web stack. */
final class PathLimits {
  /** Where a filter stands. Spring Security's is at -100. */
  enum Stage {
    /** So that its own login and its rejections are limited too. */
    BEFORE_SECURITY(-101),
    /** Where the principal is known. */
    AFTER_SECURITY(-99);

    final int order;

    Stage(int order) {
      this.order = order;
    }
  }

  /** What a filter knows of a request. */
  record Request(
      String method,
      PathContainer path,
      String address,
      Function<String, @Nullable String> headers,
      @Nullable Principal principal) {}

  private record Entry(PathPattern pattern, String policy, LimitedPath limit) {}

  private static final String HEADER = "header:";

  final Stage stage;
  private final Policies policies;
  private final List<Entry> entries = new ArrayList<>();

  PathLimits(List<LimitedPath> paths, Stage stage, Policies policies) {
    this.stage = stage;
    this.policies = policies;
    for (int i = 0; i < paths.size(); i++) {
      Entry entry = check("doorbuster.paths[" + i + "].", paths.get(i));
      if (entry.limit.key().equals("principal") == (stage == Stage.AFTER_SECURITY)) {
        entries.add(entry);
        RateLimitedChecker.expect(policies, entry.policy, "The path " + entry.pattern);
      }
    }
  }

  private static Entry check(String property, LimitedPath limit) {
    PathPattern pattern = parse(property + "pattern", limit.pattern());
    String policy = limit.policy();
    if (policy == null) {
      throw DoorbusterException.invalid(property + "policy", "is missing");
    }
    if (!limit.key().matches("address|principal|header:[\\w-]+")) {
      throw DoorbusterException.invalid(
          property + "key", "\"%s\" is not address, principal or header:NAME", limit.key());
    }
    if (limit.cost() < 1) {
      throw DoorbusterException.invalid(property + "cost", "is %s; the least is 1", limit.cost());
    }
    return new Entry(pattern, policy, limit);
  }

  static PathPattern parse(String property, @Nullable String pattern) {
    if (pattern == null || !pattern.startsWith("/")) {
      throw DoorbusterException.invalid(property, "must start with /, as /api/** does");
    }
    PathPatternParser parser = new PathPatternParser();
    parser.setCaseSensitive(false);
    try {
      return parser.parse(pattern);
    } catch (PatternParseException e) {
      throw DoorbusterException.invalid(property, "cannot be read: " + e.getMessage());
    }
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns what the request must pass, in the order of the properties. */
  List<Guard> guards(Request request) {
    PathContainer plain = plain(request.path);
    return entries.stream()
        .filter(entry -> DoorbusterProperties.covers(entry.limit.methods(), request.method))
        .filter(entry -> entry.pattern.matches(request.path) || entry.pattern.matches(plain))
        .map(
            entry ->
                new Guard(
                    entry.policy,
                    policies.limiter(entry.policy),
                    key(entry.limit.key(), request),
                    entry.limit.cost()))
        .toList();
  }

  /** A server behind a gateway may take {@code //a/../login/} for {@code /login}. */
  static PathContainer plain(PathContainer path) {
    Deque<String> kept = new ArrayDeque<>();
    for (PathContainer.Element element : path.elements()) {
      if (element instanceof PathContainer.PathSegment segment) {
        for (String part : segment.valueToMatch().split("/", -1)) {
          if (part.equals("..")) {
            kept.pollLast();
          } else if (!part.isEmpty() && !part.equals(".")) {
            kept.add(part);
          }
        }
      }
    }
    return PathContainer.parsePath(UriUtils.encodePath("/" + String.join("/", kept), UTF_8));
  }

  /** Each kind has its own prefix, so that nobody can spend from a count of another kind. */
  private static String key(String kind, Request request) {
    if (kind.equals("principal") && request.principal != null) {
      return "principal:" + request.principal.getName();
    }
    String header =
        kind.startsWith(HEADER) ? request.headers.apply(kind.substring(HEADER.length())) : null;
    // It is often a secret, which must not stand in Redis.
    return header != null && StringUtils.hasText(header)
        ? HEADER + Guard.digest(header)
        : network(request.address);
  }

  /** One subscriber has a whole /64 of IPv6. */
  private static String network(String address) {
    if (!address.contains(":")) {
      return address.isEmpty() ? "unknown" : address;
    }
    try {
      // In brackets it is never looked up.
      InetAddress parsed =
          InetAddress.getByName("[" + address.replaceAll("[\\[\\]]|%.*", "") + "]");
      return parsed instanceof Inet6Address
          ? InetAddress.getByAddress(Arrays.copyOf(Arrays.copyOf(parsed.getAddress(), 8), 16))
                  .getHostAddress()
              + "/64"
          : parsed.getHostAddress();
    } catch (UnknownHostException e) {
      return "unknown";
    }
  }
}
