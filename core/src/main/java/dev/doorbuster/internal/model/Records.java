package dev.doorbuster.internal.model;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Audit;
import dev.doorbuster.Availability;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.Draw;
import dev.doorbuster.Drawn;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Reinstated;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockLevel;
import dev.doorbuster.UserRecords;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The plain values behind the public interfaces. */
public final class Records {
  private Records() {}

  /** Returns a command's answer with each claim in it replaced. */
  @SuppressWarnings("unchecked") // Each branch returns the type that it was given.
  public static <R> R mapClaims(R answer, UnaryOperator<ClaimRecord> change) {
    Object changed = answer;
    if (answer instanceof ClaimRecord claim) {
      changed = change.apply(claim);
    } else if (answer instanceof GrantedRecord of) {
      changed = new GrantedRecord(mapClaims(of.claim, change), of.repeated);
    } else if (answer instanceof CancelledRecord of) {
      changed = new CancelledRecord(mapClaims(of.claim, change), of.repeated);
    } else if (answer instanceof RefundedRecord of) {
      changed = new RefundedRecord(mapClaims(of.claim, change), of.repeated);
    } else if (answer instanceof BasketAcceptedRecord of) {
      changed =
          new BasketAcceptedRecord(
              new BasketRecord(mapEach(of.basket.claims(), change)), of.repeated);
    } else if (answer instanceof DrawnRecord of) {
      changed = new DrawnRecord(mapClaims(of.draw, change), of.repeated);
    } else if (answer instanceof DrawnBatchRecord of) {
      changed = new DrawnBatchRecord(mapEach(of.draws, change), of.repeated);
    } else if (answer instanceof EnteredRecord of) {
      changed = new EnteredRecord(mapClaims(of.entry, change), of.repeated);
    } else if (answer instanceof Refusal refusal && refusal.claim() != null) {
      changed = refusal.about(mapClaims(refusal.claim(), change));
    } else if (answer instanceof DrawRecord draw && draw.claim != null) {
      changed = draw.with(mapClaims(draw.claim, change));
    } else if (answer instanceof EntryRecord entry && entry.claim() != null) {
      changed =
          entry.shown(false, mapClaims(entry.claim(), change), entry.position(), entry.ticket());
    }
    return (R) changed;
  }

  private static <T> List<T> mapEach(List<T> records, UnaryOperator<ClaimRecord> change) {
    return records.stream().map(each -> mapClaims(each, change)).toList();
  }

  /** The answer to a purchase that was not refused. */
  public interface Accepted {
    /** Returns its name in metrics, unless it is a repeat. */
    String outcome();

    boolean repeated();
  }

  public record CampaignRecord(
      String id,
      Settings settings,
      long revision,
      long version,
      CampaignState state,
      List<Item> items,
      Instant createdAt,
      long draws,
      @Nullable String commitment,
      @Nullable String seed,
      @Nullable String entriesHash,
      @Nullable String randomness,
      boolean lostCommits,
      List<String> codesInDoubt)
      implements Campaign {}

  public record ReinstatedRecord(long rows, long refused) implements Reinstated {}

  public record ItemRecord(ItemState state, long unreleased, @Nullable Instant nextReleaseAt)
      implements Item {
    @Override
    public ItemSpec spec() {
      return state.spec();
    }

    @Override
    public long held() {
      return state.counts().held();
    }

    @Override
    public long sold() {
      return state.counts().sold();
    }

    @Override
    public long claims() {
      return state.counts().claims();
    }

    @Override
    public long waiting() {
      return state.waiting().total();
    }
  }

  public record AvailabilityRecord(CampaignState state, Settings settings, Instant now, Items all)
      implements Availability {
    @Override
    public @Nullable Instant startsAt() {
      return settings.startsAt();
    }

    @Override
    public @Nullable Instant endsAt() {
      return settings.endsAt();
    }

    @Override
    public List<Item> items() {
      return all.at(settings, now.toEpochMilli());
    }

    @Override
    public Optional<Item> item(String id) {
      return Optional.ofNullable(all.find(id)).map(item -> item.at(settings, now.toEpochMilli()));
    }
  }

  public record DrawRecord(
      String campaign,
      String user,
      String key,
      long number,
      @Nullable String tier,
      int roll,
      @Nullable Claim claim,
      @Nullable Long chancesLeft,
      Instant createdAt)
      implements Draw {
    public DrawRecord with(@Nullable Claim changed) {
      return new DrawRecord(
          campaign, user, key, number, tier, roll, changed, chancesLeft, createdAt);
    }
  }

  public record AdjustmentRecord(long delta, @Nullable Long expectedStock, ItemRecord item)
      implements Adjustment {}

  public record StockLevelRecord(String item, long stock, long shortfall) implements StockLevel {}

  public record GiftRecord(String user, String key, int count, Instant createdAt) implements Gift {}

  public record ChancesRecord(@Nullable Long left, @Nullable Instant resetsAt, boolean newDayHelps)
      implements Chances {}

  public record EventRecord(
      String campaign,
      long seq,
      String type,
      Instant at,
      Note note,
      Object data,
      @Nullable Object before,
      @Nullable Refund refund)
      implements Event {
    public EventRecord(String campaign, long seq, EventType type, long at, Note note, Object data) {
      this(campaign, seq, type.wireName(), Instant.ofEpochMilli(at), note, data, null, null);
    }
  }

  public record GrantedRecord(Claim claim, boolean repeated) implements Granted, Accepted {
    @Override
    public String outcome() {
      return "granted";
    }
  }

  public record BasketAcceptedRecord(Basket basket, boolean repeated)
      implements BasketAccepted, Accepted {
    @Override
    public String outcome() {
      return "granted";
    }
  }

  public record DrawnRecord(Draw draw, boolean repeated) implements Drawn, Accepted {
    @Override
    public String outcome() {
      return "drawn";
    }
  }

  public record DrawnBatchRecord(List<Draw> draws, boolean repeated)
      implements DrawnBatch, Accepted {
    @Override
    public String outcome() {
      return "drawn";
    }
  }

  public record EnteredRecord(Entry entry, boolean repeated) implements Entered, Accepted {
    @Override
    public String outcome() {
      return "entered";
    }
  }

  public record CancelledRecord(Claim claim, boolean repeated) implements Cancelled {}

  public record RefundedRecord(Claim claim, boolean repeated) implements Refunded {}

  public record SavedRecord<T>(T value, boolean repeated) implements Saved<T> {}

  public record CodeCountsRecord(long added, long duplicates) implements CodeCounts {}

  public record ImportCountsRecord(long imported, long skipped) implements ImportCounts {}

  public record UserRecordsRecord(
      List<Claim> claims,
      List<Draw> draws,
      List<Entry> entries,
      List<String> onlyChancesIn,
      @Nullable String next)
      implements UserRecords {}

  public record PageRecord<T>(List<T> items, @Nullable String next) implements Page<T> {}

  public record AuditRecord(List<Item> items, List<String> violations, List<String> unchecked)
      implements Audit {}
}
