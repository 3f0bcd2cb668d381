package dev.doorbuster.internal.limit;

import java.util.List;

/** The hash tags that keys spread over: few, so that batches stay large. */
final class HashTags {
  static final List<String> STANDALONE = List.of("0");

  /** One in each sixteenth of a Cluster's slots. Changing them would forget every count. */
  static final List<String> CLUSTER =
      List.of(
          "10", "3", "61", "43", "11", "2", "60", "42", "12", "1", "63", "41", "13", "0", "62",
          "40");

  private HashTags() {}

  /** Returns the same index on every JVM, since the language specifies a string's hash. */
  static int of(String key, int shards) {
    return (int) ((Integer.toUnsignedLong(key.hashCode() * 0x9E3779B9) * shards) >>> 32);
  }
}
