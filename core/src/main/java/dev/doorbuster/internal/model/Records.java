package dev.doorbuster.internal.model;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Audit;
import dev.doorbuster.Availability;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.Draw;
import dev.doorbuster.Drawn;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.GrantCount;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain values behind the public interfaces. */
public final class Records {
  private Records() {}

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
      @Nullable String seed)
      implements Campaign {}

  public record AvailabilityRecord(
      CampaignState state,
      @Nullable Instant startsAt,
      @Nullable Instant endsAt,
      Instant now,
      List<Item> items)
      implements Availability {}

  public record DrawRecord(
      String user,
      String key,
      long number,
      int roll,
      @Nullable Claim claim,
      @Nullable Long chancesLeft,
      Instant createdAt)
      implements Draw {
    public DrawRecord with(@Nullable Claim changed) {
      return new DrawRecord(user, key, number, roll, changed, chancesLeft, createdAt);
    }
  }

  public record AdjustmentRecord(long delta, @Nullable Long expectedStock, ItemState item)
      implements Adjustment {}

  public record GiftRecord(String user, String key, int count, Instant createdAt) implements Gift {}

  public record ChancesRecord(@Nullable Long left, @Nullable Instant resetsAt) implements Chances {}

  public record EventRecord(
      String campaign, long seq, String type, Instant at, Note note, Object data)
      implements Event {}

  public record GrantedRecord(Claim claim, boolean repeated) implements Granted {}

  public record CancelledRecord(Claim claim, boolean repeated) implements Cancelled {}

  public record DrawnRecord(Draw draw, boolean repeated) implements Drawn {}

  public record SavedRecord<T>(T value, boolean repeated) implements Saved<T> {}

  public record PageRecord<T>(List<T> items, @Nullable String next) implements Page<T> {}

  public record GrantCountRecord(Instant second, long claims) implements GrantCount {}

  public record AuditRecord(List<Item> items, List<String> violations) implements Audit {}

  public record StatusRecord(String dialect, boolean ledgerUp, Status.Redis redis, int waiting)
      implements Status {}
}
