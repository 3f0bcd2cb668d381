package dev.doorbuster.server.http;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The proxies whose {@code X-Forwarded-For} is believed, and so the address of each caller. */
public final class Proxies {
  private static final Logger LOG = LoggerFactory.getLogger(Proxies.class);
  private static final int IPV6_HOST_BYTES = 8;

  /** Some balancers write {@code 192.0.2.1:4711} or {@code [2001:db8::1]:4711}. */
  private static final Pattern PORT = Pattern.compile("^([\\d.]+|\\[.*]):\\d+$");

  private final List<IpSubnetFilterRule> trusted;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** Takes addresses and networks, such as {@code 10.0.0.0/8}. */
  public Proxies(List<String> networks) {
    trusted = networks.stream().map(String::strip).map(Proxies::rule).toList();
  }

  /**
   * Returns the caller's address: the nearest hop that is no trusted proxy, since a caller can
   * write anything before that. In IPv6 it is the /64, which one host commonly owns.
   */
  public String address(HttpServerRequest request) {
    String peer = request.remoteAddress().hostAddress();
    return trusted.isEmpty() && peer.indexOf(':') < 0
        ? peer
        : address(peer, request.headers().getAll("X-Forwarded-For"));
  }

  /**
   * Returns the caller's address, or null if all that is known is a proxy's, which stands for a
   * whole shop. While no proxy is named, one shows itself by forwarding from a private address.
   */
  @Nullable String visitor(HttpServerRequest request) {
    InetAddress peer = parse(request.remoteAddress().hostAddress());
    List<String> forwardedFor = request.headers().getAll("X-Forwarded-For");
    if (peer == null) {
      return null;
    }
    if (trusted.isEmpty() && !forwardedFor.isEmpty() && isPrivate(peer)) {
      if (!warned.getAndSet(true)) {
        LOG.warn(
            "Joins through {} are not limited: add it to --trusted-proxies", peer.getHostAddress());
      }
      return null;
    }
    InetAddress caller = caller(peer, forwardedFor);
    return trusts(caller) ? null : network(caller);
  }

  private static boolean isPrivate(InetAddress address) {
    byte[] bytes = address.getAddress();
    boolean uniqueLocal = bytes.length > IPV6_HOST_BYTES && (bytes[0] & 0xfe) == 0xfc;
    boolean shared = bytes.length < IPV6_HOST_BYTES && bytes[0] == 100 && (bytes[1] & 0xc0) == 64;
    return address.isLoopbackAddress() || address.isSiteLocalAddress() || uniqueLocal || shared;
  }

  String address(String peer, List<String> forwardedFor) {
    InetAddress parsed = parse(peer);
    return parsed == null ? peer : network(caller(parsed, forwardedFor));
  }

  private InetAddress caller(InetAddress peer, List<String> forwardedFor) {
    InetAddress caller = peer;
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && trusts(caller); i--) {
      InetAddress hop = parse(hops[i].strip());
      if (hop == null) {
        break;
      }
      caller = hop;
    }
    return caller;
  }

  private static String network(InetAddress caller) {
    byte[] bytes = caller.getAddress();
    if (bytes.length > IPV6_HOST_BYTES) {
      Arrays.fill(bytes, IPV6_HOST_BYTES, bytes.length, (byte) 0);
    }
    return NetUtil.bytesToIpAddress(bytes);
  }

  private boolean trusts(InetAddress address) {
    InetSocketAddress socket = new InetSocketAddress(address, 0);
    return trusted.stream().anyMatch(network -> network.matches(socket));
  }

  /** Looks up no name. */
  private static @Nullable InetAddress parse(String text) {
    InetAddress plain = NetUtil.createInetAddressFromIpAddressString(text);
    return plain != null
        ? plain
        : NetUtil.createInetAddressFromIpAddressString(PORT.matcher(text).replaceFirst("$1"));
  }

  private static IpSubnetFilterRule rule(String text) {
    String[] parts = text.split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (address != null && (parts.length == 1 || parts[1].matches("\\d{1,3}"))) {
      int all = 8 * address.getAddress().length;
      int bits = parts.length == 1 ? all : Integer.parseInt(parts[1]);
      if (bits > 0 && bits <= all) {
        return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
      }
    }
    throw DoorbusterException.invalid(
        "--trusted-proxies",
        Json.quote(text) + " is not an address, or a network of proxies such as 10.0.0.0/8");
  }
}
