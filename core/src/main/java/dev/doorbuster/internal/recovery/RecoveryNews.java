package dev.doorbuster.internal.recovery;

import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Note;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.rules.Journal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells people what recovery does, in the process's log and in the ledger's. */
public final class RecoveryNews {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
  private static final int NAMED_MAX = 20;

  /** Adds an entry to the ledger's log. */
  public interface Log {
    void record(LogAction action, String subject, @Nullable String detail, Note note);
  }

  /** What has happened to campaigns since the last entry. */
  private static final class Tally {
    final Set<String> campaigns = new TreeSet<>();
    long changes;
  }

  private final Log log;
  private final Map<LogAction, Tally> tallies = new TreeMap<>();

  RecoveryNews(Log log) {
    this.log = log;
  }

  void alarm(LedgerStatus.Cause cause, String server) {
    boolean moved = cause == LedgerStatus.Cause.MOVED;
    LOG.warn(
        "The ledger {} {}: nothing is sold until every node has reported",
        moved ? "is on a new server," : "has lost commits on",
        server);
    log.record(
        moved ? LogAction.LEDGER_MOVED : LogAction.LEDGER_ROLLED_BACK,
        "ledger",
        server,
        Journal.BY_SYSTEM);
  }

  void decided(LogAction action, @Nullable String detail, Note note) {
    log.record(action, "ledger", detail, note);
  }

  void count(LogAction action, String campaign, long changes) {
    Tally tally = tallies.computeIfAbsent(action, first -> new Tally());
    tally.campaigns.add(campaign);
    tally.changes += changes;
  }

  /** Writes one entry for all campaigns, of which a failover can hit thousands. */
  void flush() {
    tallies.forEach(
        (action, tally) ->
            log.record(
                action,
                "ledger",
                "changes: %s; campaigns: %s (%s%s)"
                    .formatted(
                        tally.changes,
                        tally.campaigns.size(),
                        String.join(", ", tally.campaigns.stream().limit(NAMED_MAX).toList()),
                        tally.campaigns.size() > NAMED_MAX ? ", ..." : ""),
                Journal.BY_SYSTEM));
    tallies.clear();
  }
}
