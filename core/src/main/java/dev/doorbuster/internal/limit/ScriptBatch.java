package dev.doorbuster.internal.limit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Calls under one policy that go to Redis together, in the format of limit-batch.lua. */
final class ScriptBatch {
  /** Keeps one script to about half a millisecond of Redis's time. */
  private static final int READINGS_MAX = 256;

  private static final int CALLS_MAX = 4096;

  /** One key's consecutive calls of one cost, which Redis decides in a single step. */
  record Run(int subject, List<LimitCall> calls) {
    LimitCall first() {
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
  private final long openedAtNanos;
  private int calls;

  /** Whether every key has one call, of cost 1. */
  private boolean plain = true;

  ScriptBatch(int ruleCount, long openedAtNanos) {
    this.openedAtNanos = openedAtNanos;
    this.ruleCount = ruleCount;
  }

  void add(LimitCall call) {
    calls++;
    Run run = lastRuns.get(call.key);
    plain &= run == null && call.cost == 1 && call.spends;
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

  long openedAtNanos() {
    return openedAtNanos;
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
    List<byte[]> args = new ArrayList<>(ruleArgs.size() + 1);
    args.add(plain ? new byte[0] : packedRuns());
    args.addAll(ruleArgs);
    return args.toArray(new byte[0][]);
  }

  private byte[] packedRuns() {
    ByteBuffer packed = ByteBuffer.allocate(runs.size() * 3 * Integer.BYTES);
    for (Run run : runs) {
      packed.putInt(run.subject() * ruleCount + 1).putInt(run.first().cost).putInt(run.tries());
    }
    return packed.array();
  }

  /** Tells the listener each run's part of the reply, in order. */
  void read(byte[] reply, BiConsumer<Run, List<Reading>> listener) {
    ByteBuffer numbers = ByteBuffer.wrap(reply).order(ByteOrder.LITTLE_ENDIAN);
    for (Run run : runs) {
      List<Reading> readings = new ArrayList<>(ruleCount);
      for (int r = 0; r < ruleCount; r++) {
        long first = next(numbers);
        readings.add(
            first >= 0
                ? new Reading(run.tries(), first, next(numbers), 0)
                : new Reading((int) (-1 - first), next(numbers), next(numbers), next(numbers)));
      }
      listener.accept(run, readings);
    }
  }

  private static long next(ByteBuffer numbers) {
    return (long) numbers.getDouble();
  }
}
