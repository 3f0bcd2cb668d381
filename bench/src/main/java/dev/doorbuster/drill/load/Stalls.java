package dev.doorbuster.drill.load;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Many campaigns of one unit each, beside the recorded ones. Each is sold once while the replica is
 * behind, and must not sell again after the failover.
 */
public final class Stalls {
  private static final int CALLERS = 8;
  private static final String CAMPAIGN = "{\"items\":[{\"id\":\"a\",\"stock\":1}]}";

  private final Api api;
  private final List<String> paths;

  public Stalls(Api api, int count) {
    this.api = api;
    String prefix = "/v1/campaigns/stall-" + api.newKey() + "-";
    this.paths = IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  public void create() {
    each((path, node) -> expect(path, api.decided(node, "PUT", path, CAMPAIGN), 200, 201));
  }

  public void sellOut() {
    each((path, node) -> expect(path, claim(path, node, "first"), 200, 201));
  }

  /** Another buyer tries first, and on another node, as soon as that decides anything. */
  public void expectStillSoldOut() {
    each(
        (path, node) -> {
          expect(
              "a repeated creation of " + path, api.decided(node + 1, "PUT", path, CAMPAIGN), 200);
          expect("a second buyer of " + path, claim(path, node + 1, "second"), 409);
          expect("the first buyer's repeat at " + path, claim(path, node + 2, "first"), 200);
        });
  }

  private int claim(String path, int node, String user) {
    return api.decided(
        node, "POST", path + "/claims", "{\"item\":\"a\",\"user\":\"" + user + "\"}");
  }

  private static void expect(String what, int status, Integer... allowed) {
    if (!List.of(allowed).contains(status)) {
      throw new AssertionError(what + " was answered " + status + ", not " + List.of(allowed));
    }
  }

  private void each(ObjIntConsumer<String> action) {
    ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
    try {
      IntStream.range(0, paths.size())
          .mapToObj(i -> CompletableFuture.runAsync(() -> action.accept(paths.get(i), i), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdownNow();
    }
  }
}
