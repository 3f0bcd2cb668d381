package dev.doorbuster.internal.report;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.RefusalTable;
import dev.doorbuster.internal.store.RefusalTable.Counts;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Collects a node's refusals, and adds them to the ledger's counts every few seconds. */
public final class RefusalSaver {
  public static final long PERIOD_MILLIS = 2000;

  /** What waits for a database that is down. Refusals beyond it go uncounted. */
  private static final int WAITING_ROWS_MAX = 50_000;

  private static final int COMMIT_ROWS_MAX = 2000;

  /** A page that was left open must not make a campaign's rows grow for ever. */
  private static final long AFTER_END_MILLIS = TimeUnit.DAYS.toMillis(1);

  /** A number alone is given out again if the database loses the campaign. */
  private record Key(long no, long birth) {}

  private final Database database;
  private Map<Key, Counts> waiting = new HashMap<>();
  private int waitingRows;

  public RefusalSaver(Database database) {
    this.database = database;
  }

  /** Takes refusals over. It never blocks. */
  public void add(Snapshot campaign, long nowMillis, Counts counts) {
    if (campaign.phase() != Phase.ENDED || nowMillis - campaign.changedAt() < AFTER_END_MILLIS) {
      add(new Key(campaign.no(), campaign.position().birth()), counts);
    }
  }

  private synchronized void add(Key key, Counts counts) {
    if (counts.rows() > 0 && waitingRows < WAITING_ROWS_MAX) {
      Counts all = waiting.computeIfAbsent(key, unused -> new Counts());
      waitingRows -= all.rows();
      waitingRows += all.addAll(counts).rows();
    }
  }

  private synchronized Map<Key, Counts> take() {
    Map<Key, Counts> taken = waiting;
    waiting = new HashMap<>();
    waitingRows = 0;
    return taken;
  }

  public void save() {
    for (Map<Key, Counts> batch : batches(take())) {
      try {
        if (database.up()) {
          database.write(session -> write(session, batch));
        } else {
          batch.forEach(this::add);
        }
      } catch (DoorbusterException e) {
        // Counts that may have been committed are given up, so that none is ever added twice.
        if (e.code() != Code.OUTCOME_UNKNOWN) {
          batch.forEach(this::add);
        }
      }
    }
  }

  /** Campaigns share a commit, unless they may be on different servers. */
  private List<Map<Key, Counts>> batches(Map<Key, Counts> all) {
    List<Map<Key, Counts>> batches = new ArrayList<>();
    int rows = 0;
    for (Map.Entry<Key, Counts> campaign : all.entrySet()) {
      if (batches.isEmpty() || rows >= COMMIT_ROWS_MAX || database.dialect().spread()) {
        batches.add(new HashMap<>());
        rows = 0;
      }
      batches.get(batches.size() - 1).put(campaign.getKey(), campaign.getValue());
      rows += campaign.getValue().rows();
    }
    return batches;
  }

  private static boolean write(Session session, Map<Key, Counts> batch) throws SQLException {
    List<Long> numbers = batch.keySet().stream().map(Key::no).distinct().toList();
    session.enter(numbers.get(0));
    SortedMap<Long, Counts> present = new TreeMap<>();
    for (CampaignTable.Head head : CampaignTable.heads(session, numbers)) {
      Counts counts = batch.get(new Key(head.no(), head.position().birth()));
      if (counts != null && !head.phase().deleted()) {
        present.put(head.no(), counts);
      }
    }
    RefusalTable.add(session, present);
    return true;
  }
}
