package dev.doorbuster.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asynchronous calls. Flat out, each answer's callback sends the next call, with no thread hop. */
final class AsyncLoad<T> implements Load {
  private static final int LAST_ANSWERS_SECONDS_MAX = 60;
  private static final int CALLS_IN_A_ROW_MAX = 256;
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final int inFlight;
  private final Supplier<? extends CompletionStage<T>> call;
  private final Predicate<? super T> isExpected;

  AsyncLoad(
      int inFlight, Supplier<? extends CompletionStage<T>> call, Predicate<? super T> isExpected) {
    this.inFlight = inFlight;
    this.call = call;
    this.isExpected = isExpected;
  }

  @Override
  public Sample run(Pace pace) throws InterruptedException {
    return pace.timetabled() ? onTimetable(pace) : flatOut(pace);
  }

  static void awaitLastAnswers(CountDownLatch open) throws InterruptedException {
    if (!open.await(LAST_ANSWERS_SECONDS_MAX, TimeUnit.SECONDS)) {
      throw new IllegalStateException(
          open.getCount() + " calls had no answer after " + LAST_ANSWERS_SECONDS_MAX + " s");
    }
  }

  private Sample onTimetable(Pace pace) throws InterruptedException {
    CountDownLatch open = new CountDownLatch(Math.toIntExact(pace.callsMax()));
    LongAdder expected = new LongAdder();
    Timetable timetable = new Timetable(pace);
    for (long next; (next = timetable.awaitArrival(false)) >= 0; ) {
      long due = next;
      var unused =
          start()
              .whenComplete(
                  (answer, fault) -> {
                    timetable.answered(due);
                    expected.add(judge(answer, fault, timetable));
                    open.countDown();
                  });
    }
    awaitLastAnswers(open);
    return timetable.sample(expected.sum(), pace.callsMax() - expected.sum());
  }

  private Sample flatOut(Pace pace) throws InterruptedException {
    BlockingQueue<Runnable> ready = new LinkedBlockingQueue<>();
    CountDownLatch open = new CountDownLatch(inFlight);
    List<Lane> lanes = new ArrayList<>();
    Timetable timetable = new Timetable(pace);
    for (int i = 0; i < inFlight; i++) {
      lanes.add(new Lane(timetable, ready, open));
    }
    ready.addAll(lanes);
    long giveUpNanos = -TimeUnit.SECONDS.toNanos(LAST_ANSWERS_SECONDS_MAX);
    while (open.getCount() > 0) {
      long left = timetable.nanosLeft();
      if (left < giveUpNanos) {
        throw new IllegalStateException(open.getCount() + " calls were never answered");
      } else if (left <= 0) {
        timetable.end();
      }
      Runnable lane = ready.poll(left > 0 ? left : POLL_NANOS, TimeUnit.NANOSECONDS);
      if (lane != null) {
        lane.run();
      }
    }
    long expected = lanes.stream().mapToLong(lane -> lane.expected).sum();
    return timetable.sample(
        expected, lanes.stream().mapToLong(lane -> lane.answers).sum() - expected);
  }

  private CompletionStage<T> start() {
    try {
      return call.get();
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private int judge(@Nullable T answer, @Nullable Throwable fault, Timetable timetable) {
    if (fault != null) {
      timetable.failed(fault);
      return 0;
    }
    return isExpected.test(answer) ? 1 : 0;
  }

  /** One call in flight at a time. It loops, and never recurses, over answers that come at once. */
  private final class Lane implements Runnable, BiConsumer<T, Throwable> {
    private final Timetable timetable;
    private final BlockingQueue<Runnable> ready;
    private final CountDownLatch open;

    /** The sender and the callback each add one; whichever comes second carries on. */
    private final AtomicInteger arrivals = new AtomicInteger();

    private long answers;
    private long expected;

    Lane(Timetable timetable, BlockingQueue<Runnable> ready, CountDownLatch open) {
      this.timetable = timetable;
      this.ready = ready;
      this.open = open;
    }

    @Override
    public void run() {
      for (int i = 0; i < CALLS_IN_A_ROW_MAX; i++) {
        if (!timetable.mayStart()) {
          open.countDown();
          if (open.getCount() == 0) {
            ready.add(() -> {});
          }
          return;
        }
        CompletableFuture<T> answer = start().toCompletableFuture();
        if (answer.isDone() && !answer.isCompletedExceptionally()) {
          count(answer.join(), null);
        } else {
          var unused = answer.whenComplete(this);
          if (!cameSecond()) {
            return;
          }
        }
      }
      // This may be the contender's own thread: give it back.
      ready.add(this);
    }

    @Override
    public void accept(@Nullable T answer, @Nullable Throwable fault) {
      count(answer, fault);
      if (cameSecond()) {
        run();
      }
    }

    private boolean cameSecond() {
      return (arrivals.incrementAndGet() & 1) == 0;
    }

    private void count(@Nullable T answer, @Nullable Throwable fault) {
      answers++;
      expected += judge(answer, fault, timetable);
    }
  }
}
