package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.Room;
import dev.doorbuster.RoomKey;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What gives a room's tickets and passes their meaning. It outlasts edits, and the room's removal.
 * The keys are random, so nothing signed for one campaign opens another of the same id.
 *
 * @param cutoff those who joined before it are shuffled
 * @param opened whether anyone may have been shown a place, which fixes the cut-off
 */
public record RoomKeys(Seed ticketKey, RoomKey passKey, long cutoff, boolean opened)
    implements FeatureState {
  /** Follows a campaign's creation, and each edit of its settings. */
  public static void renew(Draft draft) {
    Room room = draft.settings().room();
    if (room == null) {
      return;
    }
    Instant startsAt = draft.settings().startsAt();
    long cutoff = Math.max(draft.now(), startsAt == null ? 0 : startsAt.toEpochMilli());
    RoomKeys old = draft.find(RoomKeys.class);
    if (old == null) {
      byte[] passKey = HexFormat.of().parseHex(Seed.random().reveal());
      draft.set(
          new RoomKeys(
              Seed.random(),
              RoomKey.of(Base64.getUrlEncoder().encodeToString(passKey)),
              cutoff,
              false));
    } else if (!old.opened) {
      draft.set(new RoomKeys(old.ticketKey, old.passKey, cutoff, false));
    } else {
      Calling.paceChanged(draft, room);
    }
  }

  /** Opens the room at the first visit from its start on, and tells whether it is open. */
  static boolean open(Draft draft) {
    RoomKeys keys = draft.find(RoomKeys.class);
    if (keys == null
        || draft.settings().room() == null
        || (!keys.opened && draft.now() < keys.cutoff)) {
      return false;
    }
    if (!keys.opened) {
      draft.set(new RoomKeys(keys.ticketKey, keys.passKey, keys.cutoff, true));
      Calling.opened(draft, keys.cutoff);
    }
    return true;
  }

  /** Returns the keys of a campaign's room, or null if it has no room now. */
  public static @Nullable RoomKeys of(Snapshot campaign) {
    return campaign.settings().room() == null || campaign.phase().deleted()
        ? null
        : campaign.states().find(RoomKeys.class);
  }

  public static @Nullable RoomKeys read(FieldSource stored) {
    return stored.object(
        "roomKeys",
        keys ->
            new RoomKeys(
                Seed.ofHex(requireNonNull(keys.text("tickets"))),
                RoomKey.of(requireNonNull(keys.text("passes"))),
                requireNonNull(keys.whole("cutoff")),
                keys.flag("opened", false)));
  }

  @Override
  public Map<String, Object> fields() {
    return Map.of(
        "roomKeys",
        new FieldMap()
            .put("tickets", ticketKey.reveal())
            .put("passes", passKey.reveal())
            .put("cutoff", cutoff)
            .put("opened", opened)
            .build());
  }
}
