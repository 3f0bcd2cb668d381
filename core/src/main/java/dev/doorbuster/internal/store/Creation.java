package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.SettingsCheck;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.CampaignRules;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The transaction that makes a campaign. It can run again, and then finds what it made. */
public final class Creation implements Database.Work<Optional<TimedSnapshot>> {
  private record Existing(long birth, Phase phase, String requestHash) {}

  private final String id;
  private final Settings settings;
  private final List<ItemSpec> items;
  private final Note note;
  private final String requestHash;
  private @Nullable TimedSnapshot made;

  public Creation(String id, Settings settings, List<ItemSpec> items, Note note) {
    SettingsCheck.check(settings, items);
    this.id = id;
    this.settings = settings;
    this.items = items;
    this.note = note;
    ObjectNode request = Codec.json(settings);
    ArrayNode specs = request.putArray("items");
    items.forEach(item -> specs.add(Codec.json(item)));
    this.requestHash = Seed.sha256(request.toString().getBytes(UTF_8));
  }

  /** Returns the new campaign, or nothing if an earlier, equal request made it. */
  @Override
  public Optional<TimedSnapshot> run(Session session) throws SQLException {
    long sent = session.ticker().nanos();
    boolean oldNodes = session.number("SELECT format1_nodes FROM doorbuster_meta") != 0;
    Long reserved = session.dialect().spread() ? reserve(session) : null;
    Existing existing =
        session.one(
            "SELECT COALESCE(birth, created_at), phase, request_hash FROM doorbuster_campaign WHERE "
                + (reserved == null ? "" : "campaign_no = " + reserved + " AND ")
                + "id = ?",
            row -> new Existing(row.number(1), Phase.of(row.number(2)), row.text(3)),
            id);
    if (existing != null) {
      if (existing.phase.deleted()) {
        throw Errors.gone(id);
      }
      if (!existing.requestHash.equals(requestHash)) {
        throw Events.alreadyExists(session, id, settings, items);
      }
      return Optional.ofNullable(made)
          .filter(ours -> ours.snapshot().position().birth() == existing.birth);
    }
    long now = session.clock().now(sent, session.now());
    Seed seed = CampaignRules.seeded(settings) ? Seed.random() : null;
    long no = CampaignTable.insert(session, reserved, id, settings, seed, requestHash, now);
    WorkingSet work =
        CampaignRules.create(
            no, id, settings, seed, new Extras(oldNodes ? 1 : Extras.READER), items, note, now);
    Snapshot after = work.after();
    WriteSet set = WriteSet.of(work, after, session.dialect(), 0);
    set.writes().run(session);
    made = new TimedSnapshot(after.with(set.to()), sent, now);
    return Optional.of(made);
  }

  /** No transaction spans servers, so the directory's entry is committed first, by itself. */
  private long reserve(Session session) throws SQLException {
    long no = Directory.reserve(session, id);
    session.enter(no);
    String holder =
        session.one(
            "SELECT id FROM doorbuster_campaign WHERE campaign_no = " + no, row -> row.text(1));
    if (holder != null && !holder.equals(id)) {
      // The directory lost commits, and gave the number out again while this shard was down.
      Directory.release(session, id);
      no = Directory.reserve(session, id);
    }
    session.commit();
    session.begin();
    session.enter(no);
    return no;
  }
}
