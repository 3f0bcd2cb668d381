package dev.doorbuster.server.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.heap.HeapShare;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Sends large bodies a slice at a time, as fast as each reader takes them. Written whole, every
 * slow reader would hold a copy, and memory would run out between others' headers and bodies.
 *
 * <p>The bodies under way share a budget, in which one that several readers share counts once. To
 * make room, the connections that have been reading longest are cut.
 */
final class LargeResponses {
  static final int SLICE_BYTES = 32 << 10;

  private static final long PROTECTED_NANOS = SECONDS.toNanos(2);
  private static final long STALL_MILLIS_MAX = 30_000;

  private final long budgetBytes = HeapShare.LARGE_RESPONSES.bytes();
  private final Set<Transfer> oldestFirst = new LinkedHashSet<>();
  private final IdentityHashMap<byte[], Integer> readers = new IdentityHashMap<>();
  private long heldBytes;

  /**
   * Starts sending, or returns false if there is no room.
   *
   * @param urgent sends it even so: the answer to a change that has been made
   */
  boolean send(HttpServerRequest request, Context context, Response response, boolean urgent) {
    Transfer transfer = new Transfer(request, context, response.parts());
    if (!admit(transfer, urgent)) {
      return false;
    }
    response.putHead(request.response());
    request.response().putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(response.length()));
    transfer.sendSlice(0, 0);
    return true;
  }

  private synchronized boolean admit(Transfer transfer, boolean urgent) {
    oldestFirst.add(transfer);
    heldBytes += SLICE_BYTES;
    for (byte[] part : transfer.parts) {
      heldBytes += readers.merge(part, 1, Integer::sum) == 1 ? part.length : 0;
    }
    while (heldBytes > budgetBytes && oldestFirst.size() > 1) {
      Transfer oldest = oldestFirst.iterator().next();
      if (transfer.startedNanos - oldest.startedNanos < PROTECTED_NANOS) {
        if (!urgent) {
          release(transfer);
        }
        return urgent;
      }
      oldest.cut();
    }
    return true;
  }

  private synchronized void release(Transfer transfer) {
    if (oldestFirst.remove(transfer)) {
      heldBytes -= SLICE_BYTES;
      for (byte[] part : transfer.parts) {
        heldBytes -=
            readers.merge(part, -1, (count, less) -> count == 1 ? null : count + less) == null
                ? part.length
                : 0;
      }
    }
  }

  private final class Transfer {
    final long startedNanos = System.nanoTime();
    final HttpServerRequest request;
    final Context context;
    final List<byte[]> parts;

    Transfer(HttpServerRequest request, Context context, List<byte[]> parts) {
      this.request = request;
      this.context = context;
      this.parts = parts;
    }

    void sendSlice(int part, int offset) {
      byte[] bytes = parts.get(part);
      int length = Math.min(SLICE_BYTES, bytes.length - offset);
      Buffer slice = Buffer.buffer(length).appendBytes(bytes, offset, length);
      boolean partEnds = offset + length == bytes.length;
      boolean last = partEnds && part == parts.size() - 1;
      long stall = context.owner().setTimer(STALL_MILLIS_MAX, late -> cut());
      (last ? request.response().end(slice) : request.response().write(slice))
          .onComplete(
              written -> {
                context.owner().cancelTimer(stall);
                if (written.failed()) {
                  cut();
                } else if (last) {
                  release(this);
                } else {
                  // As a new task, so that claims on this event loop get their turn in between.
                  context.runOnContext(
                      next ->
                          sendSlice(partEnds ? part + 1 : part, partEnds ? 0 : offset + length));
                }
              });
    }

    void cut() {
      release(this);
      ConnectionWatch.drop(request.connection());
    }
  }
}
