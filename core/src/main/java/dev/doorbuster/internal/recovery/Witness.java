package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.Lineage;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Shards;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Marks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that the ledger still holds all that this node has seen, and suspects it otherwise. */
final class Witness {
  private final Memory memory;

  Witness(Memory memory) {
    this.memory = memory;
  }

  /** Tells whether a campaign's history, as it was found, passes through a place. */
  static boolean holds(Session session, long no, Phase phase, Lineage found, Lineage place)
      throws SQLException {
    if (place.birth() != found.birth()) {
      return false;
    }
    if (phase.deleted() || place.samePlace(found)) {
      return true;
    }
    return place.version() <= found.version()
        && (place.markSeq() == 0
            || (place.markSeq() == found.markSeq() && place.markId() == found.markId())
            || Marks.has(session, no, place.markSeq(), place.markId()));
  }

  static boolean holds(Session session, Snapshot found, Lineage place) throws SQLException {
    return holds(session, found.no(), found.phase(), found.lineage(), place);
  }

  /**
   * Runs a query for a campaign, and returns what it found only if nothing is missing from it.
   *
   * @param base the snapshot that the query starts from, which is checked too
   */
  @Nullable TimedSnapshot check(Session session, String id, @Nullable Snapshot base, Query query)
      throws SQLException {
    // All these were committed before the query is sent, so it must show them.
    Trail known = base == null ? memory.find(id) : memory.trail(base);
    List<Lineage> places = new ArrayList<>(known == null ? List.of() : known.places());
    if (known != null && base != null && !places.contains(base.lineage())) {
      if (base.lineage().birth() != known.birth) {
        throw new Barred();
      }
      places.add(base.lineage());
    }
    TimedSnapshot seen;
    try {
      seen = query.run();
    } catch (IndexOutOfBoundsException | NullPointerException e) {
      // Items from two histories need not fit together.
      suspect(known, base);
      throw e;
    }
    if (seen == null && known == null) {
      return null;
    }
    Snapshot found = seen == null ? null : seen.snapshot();
    if (seen == null || found == null || !holdsAll(session, found, places)) {
      suspect(known, base);
      throw new Barred();
    }
    Trail trail = memory.trail(found);
    if (trail.birth != found.lineage().birth() || found.lineage().recovering()) {
      memory.suspects().add(trail);
      throw new Barred();
    }
    trail.advance(places, found.lineage());
    return seen;
  }

  /** Reads one campaign; null if there is none. */
  interface Query {
    @Nullable TimedSnapshot run() throws SQLException;
  }

  private static boolean holdsAll(Session session, Snapshot found, List<Lineage> places)
      throws SQLException {
    for (Lineage place : places) {
      if (!holds(session, found, place)) {
        return false;
      }
    }
    return true;
  }

  private void suspect(@Nullable Trail trail, @Nullable Snapshot base) {
    if (trail != null) {
      if (base != null) {
        trail.advance(List.of(), base.lineage());
      }
      memory.suspects().add(trail);
    }
  }

  /**
   * Returns the work of checking a shard's trails. It tells whether each campaign is whole, or is
   * barred and has all that this node can give it.
   */
  Database.Work<Boolean> sweep(Shards shards, int shard) {
    Map<Trail, List<Lineage>> seen = new HashMap<>();
    memory.trails().stream()
        .filter(trail -> shards.of(trail.no) == shard)
        .forEach(trail -> seen.put(trail, trail.places()));
    return session -> {
      session.enter(shard);
      Map<Long, CampaignTable.Head> heads = new HashMap<>();
      CampaignTable.heads(session, seen.keySet().stream().map(trail -> trail.no).toList())
          .forEach(head -> heads.put(head.no(), head));
      boolean done = true;
      for (Map.Entry<Trail, List<Lineage>> entry : seen.entrySet()) {
        Trail trail = entry.getKey();
        CampaignTable.Head head = heads.get(trail.no);
        if (head == null || !whole(session, trail, head, entry.getValue())) {
          memory.suspects().add(trail);
          done &= head != null && head.lineage().recovering() && trail.handedIn;
        }
      }
      return done;
    };
  }

  private static boolean whole(
      Session session, Trail trail, CampaignTable.Head head, List<Lineage> places)
      throws SQLException {
    Lineage found = head.byFormat1() ? head.lineage().marked(head.version(), 0, 0) : head.lineage();
    if (found.recovering() || found.birth() != trail.birth) {
      return false;
    }
    for (Lineage place : places) {
      if (!holds(session, head.no(), head.phase(), found, place)) {
        return false;
      }
    }
    if (!head.byFormat1()) {
      trail.advance(places, found);
    }
    return true;
  }
}
