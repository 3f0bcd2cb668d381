package dev.doorbuster.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** A crowd of POSTs, spread evenly over some nodes. */
final class Rush {
  /** The outcome of a request whose connection was closed on it. */
  static final String NO_ANSWER = "no answer";

  private static final int ATTEMPTS_MAX = 20;

  private Rush() {}

  /**
   * Sends the requests, and counts the outcomes: a problem's code, or "ok". As a shop would, it
   * repeats a request after a 503, which a busy machine can cause.
   */
  static Map<String, Integer> send(
      List<String> urls, int connections, int requests, IntFunction<String> request)
      throws Exception {
    Map<String, Integer> outcomes = new ConcurrentHashMap<>();
    AtomicInteger next = new AtomicInteger();
    ExecutorService threads = Executors.newFixedThreadPool(connections);
    try {
      List<Future<?>> callers = new ArrayList<>();
      for (int c = 0; c < connections; c++) {
        Wire wire = new Wire(urls.get(c % urls.size()));
        callers.add(
            threads.submit(
                () -> {
                  try (wire) {
                    for (int i = next.getAndIncrement(); i < requests; i = next.getAndIncrement()) {
                      outcomes.merge(call(wire, request.apply(i)), 1, Integer::sum);
                    }
                  } catch (IOException closed) {
                    outcomes.merge(NO_ANSWER, 1, Integer::sum);
                  }
                }));
      }
      for (Future<?> caller : callers) {
        caller.get();
      }
    } finally {
      threads.shutdownNow();
    }
    return outcomes;
  }

  private static String call(Wire wire, String request) throws IOException {
    Reply reply = wire.write(request).read();
    for (int attempt = 1; reply.status() == 503 && attempt < ATTEMPTS_MAX; attempt++) {
      reply = wire.write(request).read();
    }
    return reply.status() < 300 ? "ok" : reply.at("/code");
  }
}
