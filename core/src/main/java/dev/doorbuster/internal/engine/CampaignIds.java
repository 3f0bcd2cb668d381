package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.CampaignList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Tells real campaigns from a flood of unknown ids, by one query for all the ids that there are.
 * The flood then costs a look-up each, and takes no place from a campaign that has to be loaded.
 */
final class CampaignIds {
  private static final int IDS_MAX = 200_000;

  /** The next listing is asked for this early, so that a steady flood never waits for one. */
  private static final long RENEW_NANOS = MILLISECONDS.toNanos(200);

  /** The ids as of a query. One that is not whole rules nothing out. */
  record Listing(Set<String> ids, boolean whole, long sentNanos) {
    boolean mayHave(String id) {
      return !whole || ids.contains(id);
    }
  }

  private final Database database;
  private final Executor threads;
  private volatile @Nullable Listing latest;
  private @Nullable CompletableFuture<Listing> next;
  private boolean running;

  CampaignIds(Database database, Executor threads) {
    this.database = database;
    this.threads = threads;
  }

  /** Returns a listing that is no older than that, if there is one. */
  @Nullable Listing since(long nanos) {
    Listing listing = latest;
    return listing != null && listing.sentNanos - nanos >= 0 ? listing : null;
  }

  /** Keeps the listing fresh, while it is turning calls away. */
  void used(Listing listing, long nanos) {
    if (nanos - listing.sentNanos > RENEW_NANOS) {
      synchronized (this) {
        if (!running) {
          var unused = next();
        }
      }
    }
  }

  /** Returns a listing whose query is sent after this call. */
  synchronized CompletableFuture<Listing> next() {
    CompletableFuture<Listing> asked = next == null ? new CompletableFuture<>() : next;
    next = asked;
    if (!running) {
      running = true;
      threads.execute(this::list);
    }
    return asked;
  }

  private void list() {
    for (CompletableFuture<Listing> asked = take(); asked != null; asked = take()) {
      long sent = database.ticker().nanos();
      try {
        List<String> ids = database.readHere(session -> CampaignList.ids(session, IDS_MAX));
        boolean whole = ids.size() < IDS_MAX;
        Listing listing = new Listing(whole ? new HashSet<>(ids) : Set.of(), whole, sent);
        latest = listing;
        asked.complete(listing);
      } catch (RuntimeException e) {
        // Each call then finds out for itself what the matter is.
        asked.complete(new Listing(Set.of(), false, sent));
      }
    }
  }

  private synchronized @Nullable CompletableFuture<Listing> take() {
    CompletableFuture<Listing> asked = next;
    next = null;
    running = asked != null;
    return asked;
  }

  /** Gives the memory back once the flood is over. */
  void forgetBefore(long nanos) {
    if (latest != null && since(nanos) == null) {
      latest = null;
    }
  }
}
