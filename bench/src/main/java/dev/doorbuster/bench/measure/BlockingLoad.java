package dev.doorbuster.bench.measure;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Threads that each make one blocking call after another. */
record BlockingLoad(int threads, Load.Call call) implements Load {
  @Override
  public Sample run(Pace pace) throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    CountDownLatch running = new CountDownLatch(threads);
    LongAdder expected = new LongAdder();
    LongAdder unexpected = new LongAdder();
    Timetable timetable = new Timetable(pace);
    Runnable worker =
        () -> {
          long good = 0;
          long all = 0;
          if (pace.timetabled()) {
            for (long due; (due = timetable.awaitArrival(threads == 1)) >= 0; all++) {
              good += attempt(timetable);
              timetable.answered(due);
            }
          } else {
            for (; timetable.mayStart(); all++) {
              good += attempt(timetable);
            }
          }
          expected.add(good);
          unexpected.add(all - good);
          running.countDown();
        };
    try {
      for (int i = 0; i < threads; i++) {
        pool.execute(worker);
      }
      if (!running.await(timetable.nanosLeft(), TimeUnit.NANOSECONDS)) {
        timetable.end();
        AsyncLoad.awaitLastAnswers(running);
      }
      return timetable.sample(expected.sum(), unexpected.sum());
    } finally {
      pool.shutdownNow();
    }
  }

  private int attempt(Timetable timetable) {
    try {
      return call.make() ? 1 : 0;
    } catch (Exception e) {
      timetable.failed(e);
      return 0;
    }
  }
}
