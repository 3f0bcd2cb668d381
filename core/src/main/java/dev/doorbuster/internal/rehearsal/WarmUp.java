package dev.doorbuster.internal.rehearsal;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Rehearsal;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets a node ready for a crowd, at its start and again ahead of each opening: it loads the real
 * campaigns into memory, and runs a {@link Rehearsal}.
 */
public final class WarmUp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final Duration REHEARSAL = Duration.ofSeconds(7);
  private static final Duration START_DELAY_MAX = Duration.ofMillis(9_500);
  private static final Duration LOOK_EVERY = Duration.ofSeconds(5);
  private static final Duration AHEAD = Duration.ofSeconds(60);

  /** On few cores, the compiler needs about this long to get through the hot path. */
  private static final Duration REHEARSAL_AHEAD_MAX = Duration.ofSeconds(20);

  /** A rehearsal must be over by the opening, or it would compete with the crowd. */
  private static final Duration REST = Duration.ofSeconds(3);

  /** Looks for openings take at most about one part in so many of a connection's time. */
  private static final int PAUSE_PER_LOOK = 50;

  /** More of a core than this means real work, which needs the CPU and warms the JVM too. */
  private static final double QUIET_CORES_MAX = 0.25;

  private static final int PAGES_MAX = 10;

  private record StartTime(String campaign, Instant at) {}

  private final Doorbuster doorbuster;
  private final Rehearsal rehearsal;
  private final Thread thread = Threads.named("warm-up").newThread(this::run);
  private final CountDownLatch firstDone = new CountDownLatch(1);
  private Instant nextRehearsal = Instant.EPOCH;
  private long lastLookNanos;
  private long workNanosAtLastLook;

  public WarmUp(Doorbuster doorbuster, Rehearsal rehearsal) {
    this.doorbuster = doorbuster;
    this.rehearsal = rehearsal;
  }

  public void start() {
    thread.start();
  }

  /** Waits for the first rehearsal, but never for ten seconds. */
  public void awaitFirst() {
    try {
      if (!firstDone.await(START_DELAY_MAX.toNanos(), NANOSECONDS)) {
        LOG.info("The node starts before its rehearsal is over");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      lastLookNanos = Ticker.SYSTEM.nanos();
      find(CampaignState.OPEN, 1).forEach(this::load);
      rehearse(REHEARSAL);
      firstDone.countDown();
      while (true) {
        long lookNanos = prepareOpenings();
        NANOSECONDS.sleep(
            Math.max(
                LOOK_EVERY.toNanos(), Math.min(PAUSE_PER_LOOK * lookNanos, AHEAD.toNanos() / 2)));
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how long it took to find them. */
  private long prepareOpenings() {
    long startedNanos = Ticker.SYSTEM.nanos();
    List<StartTime> scheduled = find(CampaignState.SCHEDULED, PAGES_MAX);
    long lookNanos = Ticker.SYSTEM.nanos() - startedNanos;
    Instant now = Instant.now();
    Instant soonest = Instant.MAX;
    for (StartTime opening : scheduled) {
      if (opening.at.isBefore(now.plus(AHEAD))) {
        load(opening);
        soonest = opening.at.isBefore(soonest) ? opening.at : soonest;
      }
    }
    if (quietSinceLastLook()
        && now.isAfter(nextRehearsal)
        && !soonest.equals(Instant.MAX)
        && soonest.isAfter(now.plus(REHEARSAL).plus(REST))) {
      nextRehearsal = now.plus(AHEAD.multipliedBy(2));
      rehearse(
          Collections.min(
              List.of(REHEARSAL_AHEAD_MAX, Duration.between(now, soonest).minus(REST))));
    }
    return lookNanos;
  }

  private List<StartTime> find(CampaignState state, int pagesMax) {
    List<StartTime> found = new ArrayList<>();
    Query query = Query.all().withCampaignState(state);
    try {
      for (int pages = 0; pages < pagesMax; pages++) {
        Page<Campaign> page = doorbuster.campaigns(query);
        for (Campaign campaign : page.items()) {
          found.add(
              new StartTime(
                  campaign.id(),
                  requireNonNullElse(campaign.settings().startsAt(), campaign.createdAt())));
        }
        if (page.next() == null) {
          break;
        }
        query = query.withAfter(page.next());
      }
    } catch (DoorbusterException e) {
      LOG.debug("The ledger did not list its campaigns", e);
    }
    return found;
  }

  private void load(StartTime opening) {
    var unused = doorbuster.campaign(opening.campaign).availabilityAsync();
  }

  private boolean quietSinceLastLook() {
    long nanos = Ticker.SYSTEM.nanos();
    // The compiler's time is left out, since it goes on for a while after a rehearsal.
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long workNanos =
        ProcessHandle.current()
            .info()
            .totalCpuDuration()
            .orElse(Duration.ZERO)
            .minusMillis(compiler == null ? 0 : compiler.getTotalCompilationTime())
            .toNanos();
    boolean quiet = workNanos - workNanosAtLastLook <= QUIET_CORES_MAX * (nanos - lastLookNanos);
    lastLookNanos = nanos;
    workNanosAtLastLook = workNanos;
    return quiet;
  }

  private void rehearse(Duration length) {
    try {
      Path folder = Files.createTempDirectory("doorbuster-rehearsal");
      long calls;
      try {
        calls = rehearsal.run(folder, length);
      } finally {
        try (Stream<Path> files = Files.walk(folder)) {
          for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(file);
          }
        }
      }
      LOG.info("Rehearsed {} calls on a throwaway ledger", calls);
    } catch (IOException | RuntimeException e) {
      if (!Thread.currentThread().isInterrupted()) {
        LOG.warn(
            "The rehearsal failed, so a sale's first seconds will be slower: {}", e.toString());
      }
    }
  }

  /** Waits a little, so that a rehearsal under way can remove its files. */
  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(2_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
