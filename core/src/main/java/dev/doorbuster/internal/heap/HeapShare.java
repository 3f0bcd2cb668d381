package dev.doorbuster.internal.heap;

import java.util.concurrent.atomic.AtomicInteger;

/** Each use of the heap that grows with the load, and the most of it that it may take. */
public enum HeapShare {
  USER_FILTERS(3),
  VIEWS(5),
  COMMIT_BUFFER(10),
  RECENT_HOLDS(32),
  ROOM_PASSES(64),
  /** For policies, and again for campaigns' rate limits. They fill only without Redis. */
  RATE_COUNTERS(8),
  LARGE_RESPONSES(8),
  ACCESS_LOG(64),
  STOREFRONT_CACHE(16);

  /** The heap is the JVM's, and so is this count. */
  private static final AtomicInteger ENGINES = new AtomicInteger();

  private final int parts;

  HeapShare(int parts) {
    this.parts = parts;
  }

  public static long heapBytes() {
    return Runtime.getRuntime().maxMemory();
  }

  public static void engineStarted() {
    ENGINES.incrementAndGet();
  }

  public static void engineClosed() {
    ENGINES.decrementAndGet();
  }

  public long bytes() {
    return of(heapBytes());
  }

  /** For a share that any busy engine fills within minutes. */
  public long bytesForEachEngine() {
    return bytes() / Math.max(1, ENGINES.get());
  }

  public long of(long heapBytes) {
    return heapBytes / parts;
  }
}
