package dev.doorbuster.internal.limit;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Calls under one policy that go to Redis together, in the format of limit-batch.lua. */
final class Batch {
  /** Keeps one script to about half a millisecond of Redis's time. */
  private static final int READINGS_MAX = 256;

  private static final int CALLS_MAX = 4096;

  /** One key's consecutive calls of one cost, which Redis decides in a single step. */
  record Run(int subject, List<Call> calls) {
    Call first() {
      return calls.get(0);
    }

    /** Returns how many calls to try: none for a look. */
    int tries() {
      return first().spends ? calls.size() : 0;
    }
  }

  private final int ruleCount;
  private final List<String> subjects = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, Run> lastRuns = new HashMap<>();
  private final long openedAtNanos = System.nanoTime();
  private int calls;

  Batch(int ruleCount) {
    this.ruleCount = ruleCount;
  }

  void add(Call call) {
    calls++;
    Run run = lastRuns.get(call.key);
    if (run == null) {
      subjects.add(call.key);
      run = startRun(call.key, subjects.size() - 1);
    } else if (run.first().cost != call.cost || run.first().spends != call.spends) {
      run = startRun(call.key, run.subject());
    }
    run.calls().add(call);
  }

  private Run startRun(String key, int subject) {
    Run run = new Run(subject, new ArrayList<>(1));
    runs.add(run);
    lastRuns.put(key, run);
    return run;
  }

  boolean full() {
    return calls >= CALLS_MAX || (runs.size() + 1) * ruleCount > READINGS_MAX;
  }

  long ageNanos() {
    return System.nanoTime() - openedAtNanos;
  }

  int calls() {
    return calls;
  }

  List<Run> runs() {
    return runs;
  }

  List<String> subjects() {
    return subjects;
  }

  /** Returns each subject's key under each rule's prefix. */
  static byte[][] keys(List<byte[]> prefixes, List<String> subjects) {
    byte[][] keys = new byte[subjects.size() * prefixes.size()][];
    int next = 0;
    for (String subject : subjects) {
      byte[] text = subject.getBytes(StandardCharsets.UTF_8);
      for (byte[] prefix : prefixes) {
        byte[] key = Arrays.copyOf(prefix, prefix.length + text.length);
        System.arraycopy(text, 0, key, prefix.length, text.length);
        keys[next++] = key;
      }
    }
    return keys;
  }

  byte[][] args(List<byte[]> ruleArgs) {
    ByteBuffer packed = ByteBuffer.allocate(runs.size() * 3 * Integer.BYTES);
    for (Run run : runs) {
      packed.putInt(run.subject() * ruleCount + 1).putInt(run.first().cost).putInt(run.tries());
    }
    List<byte[]> args = new ArrayList<>(ruleArgs.size() + 1);
    args.add(packed.array());
    args.addAll(ruleArgs);
    return args.toArray(new byte[0][]);
  }

  /** Reads the next run's part of the reply. */
  List<Reading> readings(ByteBuffer reply) {
    List<Reading> readings = new ArrayList<>(ruleCount);
    for (int r = 0; r < ruleCount; r++) {
      readings.add(
          new Reading(
              (int) reply.getDouble(),
              (long) reply.getDouble(),
              (long) reply.getDouble(),
              (long) reply.getDouble()));
    }
    return readings;
  }
}
