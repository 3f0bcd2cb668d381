package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Gift;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import org.jspecify.annotations.Nullable;

/** What an event says, for every event but the making of a claim, a draw or an entry. */
public sealed interface Change {
  EventType type();

  /** Returns the number of the item whose row it changed, or 0. */
  int itemNo();

  /**
   * A change to the campaign as a whole.
   *
   * @param replaced the settings before an edit
   * @param itemsByReference if it is stored without its items, the highest of their numbers; else 0
   */
  record OfCampaign(
      EventType type, Campaign campaign, @Nullable Settings replaced, int itemsByReference)
      implements Change {
    @Override
    public int itemNo() {
      return 0;
    }
  }

  /** An item was added, removed, or edited from what is {@code replaced}. */
  record OfItem(EventType type, Records.ItemRecord item, @Nullable ItemSpec replaced)
      implements Change {
    @Override
    public int itemNo() {
      return item.state().no();
    }
  }

  /** Stock was adjusted under an idempotency key, or written off by a refund. */
  record Adjusted(Records.AdjustmentRecord adjustment, @Nullable String key) implements Change {
    @Override
    public EventType type() {
      return EventType.ITEM_ADJUSTED;
    }

    @Override
    public int itemNo() {
      return adjustment.item().state().no();
    }
  }

  record ChancesGiven(Gift gift) implements Change {
    @Override
    public EventType type() {
      return EventType.CHANCES_GIVEN;
    }

    @Override
    public int itemNo() {
      return 0;
    }
  }

  /** One commit of an import of claims. Its parts count from 1. */
  record ImportMade(int part, int claims) implements Change {
    @Override
    public EventType type() {
      return EventType.IMPORT_MADE;
    }

    @Override
    public int itemNo() {
      return 0;
    }
  }

  /** Names the numbers that are passed over, since lost commits may have had them. */
  record Lost(long from, long to) implements Change {
    @Override
    public EventType type() {
      return EventType.LOST;
    }

    @Override
    public int itemNo() {
      return 0;
    }
  }

  /** An entry was withdrawn or skipped. */
  record OfEntry(EventType type, EntryRecord entry) implements Change {
    @Override
    public int itemNo() {
      return entry.itemNo();
    }
  }

  /** A change of a claim. */
  sealed interface OfClaim extends Change {
    /** Returns the claim as the change left it. */
    ClaimRecord claim();

    @Override
    default int itemNo() {
      return claim().itemNo();
    }
  }

  /** A claim was confirmed or cancelled, or it expired. */
  record Moved(EventType type, ClaimRecord claim) implements OfClaim {}

  record Extended(ClaimRecord claim) implements OfClaim {
    @Override
    public EventType type() {
      return EventType.CLAIM_EXTENDED;
    }
  }

  /** A held line of a basket has another quantity. */
  record Resized(ClaimRecord claim, int quantityBefore) implements OfClaim {
    @Override
    public EventType type() {
      return EventType.CLAIM_CHANGED;
    }
  }

  record Refunded(ClaimRecord claim, Refund refund) implements OfClaim {
    @Override
    public EventType type() {
      return claim.state() == ClaimState.CANCELLED
          ? EventType.CLAIM_REFUNDED
          : EventType.CLAIM_PARTLY_REFUNDED;
    }
  }
}
