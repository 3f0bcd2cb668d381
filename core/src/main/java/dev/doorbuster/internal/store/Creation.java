package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.events.EventFeed;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The transaction that makes a campaign. It can run again, and then finds what it made. */
public final class Creation {
  /** A new campaign, and the set that would make it again in a row that is reserved for it. */
  public record Made(TimedSnapshot campaign, WriteSet set, Diff diff) {}

  private record Existing(long birth, Phase phase, String requestHash) {}

  private final String id;
  private final Settings settings;
  private final List<ItemSpec> items;
  private final Note note;
  private final String requestHash;
  private @Nullable Made made;

  public Creation(String id, Settings settings, List<ItemSpec> items, Note note) {
    ItemsCheck.check(settings, items);
    this.id = id;
    this.settings = settings;
    this.items = items;
    this.note = note;
    ObjectNode request = Codec.json(settings);
    ArrayNode specs = request.putArray("items");
    items.forEach(item -> specs.add(Codec.json(item)));
    this.requestHash = Seed.sha256(request.toString().getBytes(UTF_8));
  }

  public String id() {
    return id;
  }

  /** Returns the new campaign, or nothing if an earlier, equal request made it. */
  public Optional<Made> run(Session session) throws SQLException {
    long sent = session.ticker().nanos();

    Long reserved = session.dialect().spread() ? reserve(session) : null;
    if (reserved == null) {
      session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
    }
    Existing existing =
        session.one(
            "SELECT birth, phase, request_hash FROM doorbuster_campaign WHERE "
                + (reserved == null ? "" : "campaign_no = " + reserved + " AND ")
                + "id = ?",
            row ->
                new Existing(
                    row.number("birth"), Phase.of(row.number("phase")), row.text("request_hash")),
            id);
    if (existing != null) {
      if (existing.phase.deleted()) {
        throw Errors.gone(id);
      }
      if (!existing.requestHash.equals(requestHash)) {
        throw alreadyExists(session);
      }
      return Optional.ofNullable(made).filter(ours -> ours.set.to().birth() == existing.birth);
    }
    long now = session.clock().now(sent, session.now());
    Seed seed = Lifecycle.seeded(settings) ? Seed.random() : null;
    long no = reserved != null ? reserved : nextNumber(session);
    CampaignTable.insert(session, no, id, 0, false);
    Diff diff =
        Lifecycle.create(no, id, settings, seed, items, note, now, session.clock().ownLatest());
    WriteSet set = WriteSet.of(diff, session.dialect(), 0);
    CampaignTable.describe(set.writes(), diff.before(), requestHash);
    set.writes().run(session);
    Snapshot after = diff.after().with(set.to());
    made = new Made(new TimedSnapshot(after, sent, now), set, diff);
    return Optional.of(made);
  }

  /** A sequence would go back with the data, and give out the number of one that was put back. */
  private static long nextNumber(Session session) throws SQLException {
    return session.number("SELECT MAX(campaign_no) FROM doorbuster_campaign") + 1;
  }

  /** Returns the refusal, with the first thing in which this request differs from the first. */
  private DoorbusterException alreadyExists(Session session) throws SQLException {
    Snapshot campaign = CampaignTable.live(session, id, null).snapshot();
    Campaign first = (Campaign) EventFeed.after(session, campaign, 0, 1).get(0).data();
    String field = ItemsCheck.difference(first.settings().fields(), settings.fields());
    for (int i = 0; field == null && i < Math.min(items.size(), first.items().size()); i++) {
      String ofItem =
          ItemsCheck.difference(first.items().get(i).spec().fields(), items.get(i).fields());
      field = ofItem == null ? null : "items[" + i + "]." + ofItem;
    }
    return DoorbusterException.of(
        Code.ALREADY_EXISTS,
        "campaign %s already exists, made from a different request: %s differs",
        Inputs.quote(id),
        requireNonNullElse(field, "items"));
  }

  /** No transaction spans servers, so the directory's entry is committed first, by itself. */
  private long reserve(Session session) throws SQLException {
    long no = Directory.reserve(session, id);
    session.enter(no);
    String holder =
        session.one("SELECT id FROM doorbuster_campaign WHERE campaign_no = " + no, Row::text);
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
