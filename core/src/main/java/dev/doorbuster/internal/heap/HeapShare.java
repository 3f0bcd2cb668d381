package dev.doorbuster.internal.heap;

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

  private final int parts;

  HeapShare(int parts) {
    this.parts = parts;
  }

  public static long heapBytes() {
    return Runtime.getRuntime().maxMemory();
  }

  public long bytes() {
    return of(heapBytes());
  }

  public long of(long heapBytes) {
    return heapBytes / parts;
  }
}
