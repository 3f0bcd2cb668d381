package dev.doorbuster.internal.view;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.RecoveryPending;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Brings one view up to date. However many ask, one query runs at a time. */
public final class Loader {
  /** A large filter loads a page at a time, so that other campaigns get their turn. */
  private static final long FILTER_PAGE_CHANGES = 50_000;

  private static final int IDLE = 0;
  private static final int RUNNING = 1;
  private static final int ASKED_AGAIN = 2;

  /** Hears of each attempt, on the loader's thread. */
  public interface Listener {
    void loaded(boolean whole);

    void failed(long sentNanos, RuntimeException failure);
  }

  private final View view;
  private final Database database;
  private final Recovery recovery;
  private final Executor threads;
  private final Listener listener;
  private final AtomicInteger state = new AtomicInteger();

  public Loader(
      View view, Database database, Recovery recovery, Executor threads, Listener listener) {
    this.recovery = recovery;
    this.view = view;
    this.database = database;
    this.threads = threads;
    this.listener = listener;
  }

  /** Sees to it that a query is sent after this call. */
  public void refresh() {
    if (state.get() != ASKED_AGAIN
        && state.getAndUpdate(s -> s == IDLE ? RUNNING : ASKED_AGAIN) == IDLE) {
      threads.execute(this::run);
    }
  }

  private void run() {
    state.set(RUNNING);
    long sent = database.ticker().nanos();
    try {
      if (view.discarded() || recovery.suspects(view.id())) {
        return;
      }
      Snapshot base = view.snapshot();
      TimedSnapshot seen = database.readHere(session -> read(session, base));
      view.publish(seen);
      listener.loaded(base == null);
      if (!seen.snapshot().phase().deleted() && view.users().lag(seen.snapshot().version()) > 0) {
        refresh();
      }
    } catch (RecoveryPending e) {
      // The calls go on waiting, and ask again.
    } catch (RuntimeException e) {
      listener.failed(sent, e);
    } finally {
      if (state.decrementAndGet() != IDLE) {
        threads.execute(this::run);
      }
    }
  }

  private TimedSnapshot read(Session session, @Nullable Snapshot base) throws SQLException {
    TimedSnapshot seen = recovery.read(session, view.id(), base);
    if (view.users().lag(seen.snapshot().version()) > 0) {
      view.users().catchUp(session, seen.snapshot(), FILTER_PAGE_CHANGES);
    }
    return seen;
  }
}
