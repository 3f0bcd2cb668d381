package dev.doorbuster.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.limit.RuleArgs;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.redis.Script;
import dev.doorbuster.limit.Rule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call of gate.lua, as it is put together. */
final class GateScriptCall {
  static final long ADMIT = 0;
  static final long WAIT = -1;
  static final long GONE = -2;

  private static final Script SCRIPT = Script.load("gate");
  private static final int TRIPLE_BYTES = 3 * Double.BYTES;

  private final List<byte[]> itemKeys = new ArrayList<>();
  private final List<byte[]> rateKeys = new ArrayList<>();
  private final ByteBuffer items;
  private final ByteBuffer requests;

  GateScriptCall(int itemsMax, int requestsMax) {
    this.items = triples(itemsMax);
    this.requests = triples(requestsMax);
  }

  /** Adds an item with the caller's mirror and ticket, and returns its place, from 1. */
  int item(byte[] key, long version, long available, long ticket) {
    itemKeys.add(key);
    items.putDouble((double) version).putDouble((double) available).putDouble((double) ticket);
    return itemKeys.size();
  }

  /** Adds a request. With place 0 it reserves nothing, and with no key it pays no rate limit. */
  void request(int place, int quantity, @Nullable String rateKey, int cost) {
    requests.putDouble(place).putDouble(quantity).putDouble(rateKey == null ? 0 : cost);
    if (rateKey != null) {
      rateKeys.add(rateKey.getBytes(UTF_8));
    }
  }

  /** Adds another item to the last request, which then reserves all its lines or none. */
  void furtherLine(int place, int quantity) {
    requests.putDouble(place).putDouble(quantity).putDouble(-1);
  }

  /** The reply is for {@link #answer}. Node and number must be below 2^53. */
  CompletableFuture<byte[]> send(
      RedisLink link, String prefix, long node, long number, @Nullable Rule rule) {
    List<byte[]> keys = new ArrayList<>(1 + itemKeys.size() + rateKeys.size());
    keys.add((prefix + "reply:" + node).getBytes(UTF_8));
    keys.addAll(itemKeys);
    keys.addAll(rateKeys);
    List<byte[]> args = new ArrayList<>();
    args.add(
        triples(1)
            .putDouble((double) node)
            .putDouble((double) number)
            .putDouble(itemKeys.size())
            .array());
    args.add(written(items));
    args.add(written(requests));
    if (rule != null) {
      args.addAll(RuleArgs.of(rule));
    }
    return link.eval(SCRIPT, keys.toArray(byte[][]::new), args.toArray(byte[][]::new));
  }

  static int answers(byte[] reply) {
    return reply.length / Double.BYTES;
  }

  /** Returns ADMIT, WAIT, GONE, or the milliseconds that the rate limit asks the user to wait. */
  static long answer(byte[] reply, int request) {
    return (long)
        ByteBuffer.wrap(reply).order(ByteOrder.LITTLE_ENDIAN).getDouble(request * Double.BYTES);
  }

  private static byte[] written(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return bytes;
  }

  private static ByteBuffer triples(int count) {
    return ByteBuffer.allocate(count * TRIPLE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
