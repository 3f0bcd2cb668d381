package dev.doorbuster.bench.peer;

import dev.doorbuster.bench.measure.Load;
import java.util.concurrent.Semaphore;

/** Lets so many threads at a peer's connections at once, as a pool of that size would. */
final class Pool {
  private final Semaphore free;

  Pool(int size) {
    free = new Semaphore(size);
  }

  boolean call(Load.Call call) throws Exception {
    free.acquire();
    try {
      return call.make();
    } finally {
      free.release();
    }
  }
}
