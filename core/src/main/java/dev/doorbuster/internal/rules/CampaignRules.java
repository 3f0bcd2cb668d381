package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.SettingsCheck;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A campaign's life, from its creation to its deletion. */
public final class CampaignRules {
  /** The settings and the fields of an item that nodes of format 1 know. */
  private static final Set<String> FORMAT_1_FIELDS =
      Set.of(
          "kind",
          "name",
          "timeZone",
          "startsAt",
          "endsAt",
          "userLimit",
          "hold",
          "rateLimit",
          "stockEdits",
          "chances",
          "fallback");

  private static final Set<String> FORMAT_1_ITEM_FIELDS =
      Set.of("id", "stock", "name", "userLimit", "probability");

  private static final long RETRY_DELETION_MILLIS_MIN = 1000;
  private static final long RETRY_DELETION_MILLIS_MAX = 60_000;

  /** Spaces the numbers of limits that are added in different revisions. */
  private static final int SCOPES_PER_REVISION = 16;

  private CampaignRules() {}

  /** Tells whether a campaign with these settings needs a seed. */
  public static boolean seeded(Settings settings) {
    return settings.kind() == Kind.DRAW || settings.raffle() != null;
  }

  /** Checks a new campaign, and returns the working set of its first change. */
  public static WorkingSet create(
      long no,
      String id,
      Settings settings,
      @Nullable Seed seed,
      Extras extras,
      List<ItemSpec> items,
      Note note,
      long now) {
    SettingsCheck.check(settings, items);
    Extras first =
        usesNew(settings) || items.stream().anyMatch(CampaignRules::usesNew)
            ? extras.withReader(Extras.READER)
            : extras;
    if (settings.raffle() != null) {
      first = first.with(new RaffleProgress(requireNonNull(seed).commitment(), 0, null, 0));
    }
    WorkingSet work =
        new WorkingSet(
            new Snapshot(
                no,
                id,
                settings,
                seed,
                now,
                Phase.RUNNING,
                1,
                0,
                0,
                0,
                Snapshot.NEVER,
                first,
                Items.NONE),
            now);
    numberLimits(work);
    for (int i = 0; i < items.size(); i++) {
      work.set(ItemState.added(i + 1, items.get(i)));
    }
    work.record(EventType.CAMPAIGN_CREATED, note, null);
    endIfDue(work);
    return work;
  }

  private static boolean usesNew(Settings settings) {
    String fallback = settings.fallback();
    return !FORMAT_1_FIELDS.containsAll(settings.fields().keySet())
        || (fallback != null && !Inputs.isId(fallback));
  }

  static boolean usesNew(ItemSpec item) {
    return !FORMAT_1_ITEM_FIELDS.containsAll(item.fields().keySet()) || !Inputs.isId(item.id());
  }

  /** Gives each new limit a number. The salt is all that the rules ever make at random. */
  private static void numberLimits(WorkingSet work) {
    Extras.Scopes scopes = work.extras().scopes();
    Map<String, Long> numbers = new TreeMap<>();
    Seed salt = scopes.salt();
    for (Limit limit : work.settings().limits()) {
      numbers.put(
          limit.id(),
          scopes
              .numbers()
              .getOrDefault(limit.id(), work.revision() * SCOPES_PER_REVISION + numbers.size()));
      salt = salt == null && !limit.per().equals(Limit.USER) ? Seed.random() : salt;
    }
    work.set(work.extras().with(new Extras.Scopes(numbers, salt)));
  }

  static Campaign edit(WorkingSet work, EditCommand edit) {
    expectNotEnded(work);
    if (edit.revision() != work.revision()) {
      throw DoorbusterException.of(
          Code.STALE,
          "the edit is for revision %s, and the campaign is at %s",
          edit.revision(),
          work.revision());
    }
    Settings from = work.settings();
    Settings to = edit.settings();
    if (to.kind() != from.kind()) {
      throw DoorbusterException.invalid("kind", "never changes");
    }
    checkLimits(from, to);
    Raffles.checkEdit(work, to.raffle());
    if (!Line.exists(to) && work.items().present().anyMatch(item -> item.waiting().total() > 0)) {
      throw DoorbusterException.of(
          Code.IN_USE, "the waiting list cannot be turned off while entries wait in it");
    }
    long blankDraws = OddsRules.checkEdit(work, from, to);
    SettingsCheck.check(to, ItemRules.specs(work));
    if (!to.equals(from)) {
      work.revise(to);
      OddsRules.edited(work, blankDraws);
      if (usesNew(to)) {
        work.requireReader();
      }
      numberLimits(work);
      Line.reschedule(work, 0);
      work.record(EventType.CAMPAIGN_EDITED, edit.note(), from);
      endIfDue(work);
    }
    return work.campaign();
  }

  private static void checkLimits(Settings from, Settings to) {
    for (Limit old : from.limits()) {
      for (Limit limit : to.limits()) {
        if (limit.id().equals(old.id()) && !limit.equals(old.withMax(limit.max()))) {
          throw DoorbusterException.invalid(
              "limits",
              "can change only the max of %s: give it a new id, and it counts from then on",
              Inputs.quote(limit.id()));
        }
      }
    }
  }

  public static Campaign move(WorkingSet work, Phase to, Note note) {
    if (work.phase() != to) {
      expectNotEnded(work);
      work.set(to);
      Duration keepFor = work.settings().keepFor();
      if (to == Phase.ENDED && keepFor != null) {
        work.set(work.extras().withDeleteAt(work.now() + keepFor.toMillis()));
      }
      Line.reschedule(work, 0);
      EventType type =
          switch (to) {
            case RUNNING -> EventType.CAMPAIGN_RESUMED;
            case PAUSED -> EventType.CAMPAIGN_PAUSED;
            case ENDED -> EventType.CAMPAIGN_ENDED;
            case ERASING, ERASED -> throw new IllegalArgumentException("a deletion has no event");
          };
      work.record(type, note, null);
    }
    return work.campaign();
  }

  /** Fills the place of one event that the database lost. */
  public static void lose(WorkingSet work) {
    work.requireReader();
    work.record(new Change.Cause(EventType.LOST, WorkingSet.BY_SYSTEM), 0, Map.of());
  }

  /** Pauses a campaign that has not ended, and records why even if it was paused already. */
  public static void stop(WorkingSet work, String reason) {
    if (work.state() != CampaignState.ENDED) {
      work.requireReader();
      work.set(Phase.PAUSED);
      Line.reschedule(work, 0);
      work.record(EventType.CAMPAIGN_PAUSED, Note.because(reason).as(Role.SYSTEM), null);
    }
  }

  public static void endIfDue(WorkingSet work) {
    Instant endsAt = work.settings().endsAt();
    if (endsAt != null
        && endsAt.toEpochMilli() <= work.now()
        && work.state() != CampaignState.ENDED) {
      move(work, Phase.ENDED, WorkingSet.BY_SYSTEM);
    }
  }

  static Phase delete(WorkingSet work) {
    if (work.phase() != Phase.ENDED) {
      throw DoorbusterException.of(Code.NOT_ENDED, "only an ended campaign can be deleted");
    }
    long held = work.items().held();
    if (held > 0) {
      throw DoorbusterException.of(Code.IN_USE, "the campaign has open holds, for %s units", held);
    }
    requireNonNull(work.cursors())
        .forEach(
            (name, seq) -> {
              if (seq + 1 < work.nextSeq()) {
                throw DoorbusterException.of(
                    Code.IN_USE,
                    "the campaign has events not yet delivered to the subscription %s",
                    Inputs.quote(name));
              }
            });
    work.set(Phase.ERASING);
    work.skipSeq();
    return Phase.ERASING;
  }

  /** Deletes a campaign that has been kept for long enough, or tries again later. */
  public static void deleteIfUnneeded(WorkingSet work) {
    try {
      if (work.cursors() != null) {
        delete(work);
      }
    } catch (DoorbusterException stillNeeded) {
      long keepFor = requireNonNull(work.settings().keepFor()).toMillis();
      long wait = Math.max(RETRY_DELETION_MILLIS_MIN, Math.min(RETRY_DELETION_MILLIS_MAX, keepFor));
      work.set(work.extras().withDeleteAt(work.now() + wait));
    }
  }

  static void expectNotEnded(WorkingSet work) {
    if (work.phase() == Phase.ENDED) {
      throw DoorbusterException.of(Code.ENDED, "the campaign has ended");
    }
  }
}
