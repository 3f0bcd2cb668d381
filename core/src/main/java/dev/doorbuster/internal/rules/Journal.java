package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldSource;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.ItemState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives out a transaction's sequence numbers, and records its events. */
public final class Journal {
  public static final Note BY_SYSTEM = Note.none().as(Role.SYSTEM);

  /** An event of a campaign with more items is stored without them, so that it costs the same. */
  private static final int LISTED_ITEMS_MAX = 64;

  /** A change with its sequence number, and who made it. */
  public record Numbered(long seq, Change change, Note note) {}

  /** How an item stood at the campaign's events up to one, when it first changed after that. */
  public record PastItem(long seq, ItemState item) {}

  /** The last event of the campaign that was stored without its items, or 0. */
  public record Unlisted(long seq) implements FeatureState {
    static final Unlisted NONE = new Unlisted(0);

    public static Unlisted read(FieldSource stored) {
      return new Unlisted(requireNonNullElse(stored.whole("listedAt"), NONE.seq));
    }

    @Override
    public Map<String, Object> fields() {
      return equals(NONE) ? Map.of() : Map.of("listedAt", seq);
    }
  }

  private final Draft draft;
  final List<Numbered> events = new ArrayList<>();
  final List<PastItem> pastItems = new ArrayList<>();
  long version;

  Journal(Draft draft, long version) {
    this.draft = draft;
    this.version = version;
  }

  public long nextSeq() {
    return version + 1;
  }

  public void record(Change change, Note note) {
    events.add(new Numbered(++version, change, note));
  }

  /** Records a change of the campaign, with the campaign as that change leaves it. */
  public void record(EventType type, Note note, @Nullable Settings replaced) {
    version++;
    int items = draft.items().size();
    int byReference = items > LISTED_ITEMS_MAX ? items : 0;
    if (byReference > 0) {
      draft.set(new Unlisted(version));
    }
    events.add(
        new Numbered(
            version, new Change.OfCampaign(type, draft.campaign(), replaced, byReference), note));
  }

  /** Records the event {@code lost} under a number far ahead. It must be the draft's first. */
  public void jumpTo(long seq, Note note) {
    Change lost = new Change.Lost(version + 1, seq - 1);
    version = seq - 1;
    record(lost, note);
  }

  /** Takes a number for a change that has no event, since other nodes go by the version. */
  public void skip() {
    version++;
  }

  /** Keeps an item's old state if an event still needs it, and returns the new one's version. */
  long itemChanges(@Nullable ItemState old) {
    long unlisted = draft.state(Unlisted.NONE).seq;
    if (unlisted != 0 && old != null && old.version() <= unlisted) {
      pastItems.add(new PastItem(unlisted, old));
    }
    return Math.max(draft.before().version(), unlisted) + 1;
  }
}
