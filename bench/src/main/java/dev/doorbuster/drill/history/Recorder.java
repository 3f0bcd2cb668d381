package dev.doorbuster.drill.history;

import dev.doorbuster.drill.history.History.Injection;
import dev.doorbuster.drill.history.History.Quota;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes down calls and faults from any thread. Its clock starts at the time of day and never
 * steps, so "answered before the other was sent" is always true when the record says so.
 */
public final class Recorder {
  private final long originMicros = micros(Instant.now());
  private final long originNanos = System.nanoTime();
  private final AtomicLong keys = new AtomicLong();
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private final Queue<Injection> faults = new ConcurrentLinkedQueue<>();

  /** Returns microseconds since 1970, or 0 for no time. */
  public static long micros(@Nullable Instant time) {
    return time == null ? 0 : ChronoUnit.MICROS.between(Instant.EPOCH, time);
  }

  public long nowMicros() {
    return originMicros + (System.nanoTime() - originNanos) / 1_000;
  }

  public String newKey() {
    return "key-" + keys.incrementAndGet();
  }

  public Answer call(Request request, int node, Supplier<Answer> work) {
    Consumer<Answer> answered = begin(request, node);
    Answer answer = work.get();
    answered.accept(answer);
    return answer;
  }

  /** Notes that a call is being sent, and returns the function that takes its answer. */
  public Consumer<Answer> begin(Request request, int node) {
    long sentMicros = nowMicros();
    return answer -> calls.add(new Call(request, node, sentMicros, nowMicros(), answer));
  }

  public void fault(String name, Runnable injection) {
    long fromMicros = nowMicros();
    try {
      injection.run();
    } finally {
      faults.add(new Injection(name, fromMicros, nowMicros()));
    }
  }

  public History history(List<Ledger> ledgers, List<Quota> quotas) {
    return new History(List.copyOf(calls), ledgers, quotas, List.copyOf(faults));
  }
}
