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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxies whose {@code X-Forwarded-For} is believed, and so the address of each caller. */
public final class Proxies {
  private static final int IPV6_HOST_BYTES = 8;

  /** Some balancers write {@code 192.0.2.1:4711} or {@code [2001:db8::1]:4711}. */
  private static final Pattern PORT = Pattern.compile("^([\\d.]+|\\[.*]):\\d+$");

  private final List<IpSubnetFilterRule> trusted;

  /** Takes addresses and networks, such as {@code 10.0.0.0/8}. */
  public Proxies(List<String> networks) {
    trusted = networks.stream().map(String::strip).map(Proxies::network).toList();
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

  String address(String peer, List<String> forwardedFor) {
    InetAddress caller = parse(peer);
    if (caller == null) {
      return peer;
    }
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && trusts(caller); i--) {
      InetAddress hop = parse(hops[i].strip());
      if (hop == null) {
        break;
      }
      caller = hop;
    }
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

  private static IpSubnetFilterRule network(String text) {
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
