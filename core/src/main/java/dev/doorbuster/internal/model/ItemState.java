package dev.doorbuster.internal.model;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Raffle;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item and its counts at one version. What can be had of it also depends on the time. */
public final class ItemState {
  /**
   * What sales change.
   *
   * @param writtenOff refunded and taken off the stock; they still count as released
   */
  public record Counts(long held, long sold, long claims, long writtenOff, WaitingCounts waiting) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, WaitingCounts.NEVER_ANY);
  }

  private final int no;
  private final ItemSpec spec;
  private final Counts counts;
  private final boolean removed;
  private final long version;

  /** Made once for a whole crowd. A race only makes it twice. */
  private @Nullable Refusal soldOut;

  /**
   * Items are numbered from 1, in the order in which they were added. A removed one keeps its
   * number.
   */
  public ItemState(int no, ItemSpec spec, Counts counts, boolean removed, long version) {
    this.no = no;
    this.spec = spec;
    this.counts = counts;
    this.removed = removed;
    this.version = version;
  }

  public static ItemState added(int no, ItemSpec spec) {
    if (spec.codes() && spec.stock() != 0) {
      throw DoorbusterException.invalid(
          "stock",
          "of item %s is its number of codes: give 0, and load them",
          Inputs.quote(spec.id()));
    }
    return new ItemState(no, spec, Counts.NONE, false, 0);
  }

  public int no() {
    return no;
  }

  public String id() {
    return spec.id();
  }

  public ItemSpec spec() {
    return spec;
  }

  public Counts counts() {
    return counts;
  }

  public WaitingCounts waiting() {
    return counts.waiting;
  }

  public boolean removed() {
    return removed;
  }

  /** Returns a version of the campaign from which on the item has been as it is. */
  public long version() {
    return version;
  }

  /** Tells whether it has ever had a claim or an entry. */
  public boolean used() {
    return counts.claims > 0 || !counts.waiting.byQuantity().isEmpty();
  }

  public ItemState plus(long held, long sold, long claims) {
    return with(
        new Counts(
            counts.held + held,
            counts.sold + sold,
            counts.claims + claims,
            counts.writtenOff,
            counts.waiting));
  }

  public ItemState plusWaiting(int quantity, int entries) {
    return with(
        new Counts(
            counts.held,
            counts.sold,
            counts.claims,
            counts.writtenOff,
            counts.waiting.plus(quantity, entries)));
  }

  public ItemState writeOff(long units) {
    return with(spec.withStock(spec.stock() - units))
        .with(
            new Counts(
                counts.held,
                counts.sold,
                counts.claims,
                counts.writtenOff + units,
                counts.waiting));
  }

  public ItemState with(Counts changed) {
    return new ItemState(no, spec, changed, removed, version);
  }

  public ItemState with(ItemSpec changed) {
    return new ItemState(no, changed, counts, removed, version);
  }

  public ItemState asRemoved() {
    return new ItemState(no, spec, counts, true, version);
  }

  public ItemState changedAt(long seq) {
    return seq == version ? this : new ItemState(no, spec, counts, removed, seq);
  }

  /** Returns the units neither held nor sold, released or not. */
  public long untaken() {
    return spec.stock() - counts.held - counts.sold;
  }

  /** Tells whether it has stock, and all of it is held or sold. */
  public boolean soldOut() {
    return untaken() == 0 && spec.stock() > 0;
  }

  /** Returns the untaken units that the first periods of its release have not let go. */
  public long unreleased(Release release, long periods) {
    long all = spec.stock() + counts.writtenOff;
    return periods > all / release.units()
        ? 0
        : Math.min(untaken(), all - periods * release.units());
  }

  /** Counts a period's units as released from its start, so it tells nothing of a secret moment. */
  public long available(Settings settings, long now) {
    Release release = spec.release();
    return untaken()
        - (release == null
            ? 0
            : unreleased(release, Releases.begun(release, settings.timeZone(), now)));
  }

  /** Returns what a newcomer can have: nothing, while an entry in the line could use the units. */
  public long onSale(Settings settings, Phase phase, long now) {
    long available = available(settings, now);
    return counts.waiting.anyFits(available)
            && !beforeItsLine(settings, now)
            && phase != Phase.ENDED
            && now < endsAt(settings)
        ? 0
        : available;
  }

  /**
   * A waiting list is served from the common start, so early access comes before it. A raffle's
   * winners come first.
   */
  private static boolean beforeItsLine(Settings settings, long now) {
    return now < millis(settings.startsAt(), 0)
        && settings.raffle() == null
        && !settings.earlyAccess().isEmpty();
  }

  /** Returns the first instant at which both the item and its campaign have started. */
  public long startsAt(Settings settings) {
    return Math.max(millis(spec.startsAt(), 0), millis(settings.startsAt(), 0));
  }

  /** Returns the first instant at which the item or its campaign is over. */
  public long endsAt(Settings settings) {
    return Math.min(
        millis(spec.endsAt(), Snapshot.NEVER), millis(settings.endsAt(), Snapshot.NEVER));
  }

  /** Tells whether no entry can be served any more, unless the times are edited. */
  public boolean servesNoMore(Settings settings, Phase phase, long now) {
    Raffle raffle = settings.raffle();
    long from = Math.max(startsAt(settings), raffle == null ? 0 : raffle.closesAt().toEpochMilli());
    return phase == Phase.ENDED
        || from >= endsAt(settings)
        || now >= millis(spec.endsAt(), Snapshot.NEVER);
  }

  /** Returns when more units go on sale; {@link Snapshot#NEVER} if none will. */
  public long nextReleaseAt(Settings settings, long now) {
    Release release = spec.release();
    if (release == null || available(settings, now) == untaken()) {
      return Snapshot.NEVER;
    }
    ZoneId zone = settings.timeZone();
    long next = Releases.start(release, zone, Releases.begun(release, zone, now) + 1);
    return next < endsAt(settings) ? next : Snapshot.NEVER;
  }

  /** Returns the refusal for a time outside the item's own window, or null. */
  public @Nullable Refusal closed(long now) {
    if (now < millis(spec.startsAt(), 0)) {
      return Refusal.ofItem(Code.NOT_STARTED, id(), "starts at " + spec.startsAt());
    }
    return now >= millis(spec.endsAt(), Snapshot.NEVER)
        ? Refusal.ofItem(Code.ENDED, id(), "ended at " + spec.endsAt())
        : null;
  }

  /** Returns the refusal for a newcomer who wants more than is on sale, or null. */
  public @Nullable Refusal shortOf(long quantity, Settings settings, Phase phase, long now) {
    long onSale = onSale(settings, phase, now);
    if (quantity <= onSale) {
      return null;
    }
    Instant next = instant(nextReleaseAt(settings, now));
    Refusal refusal = soldOut;
    if (refusal == null
        || refusal.available() != onSale
        || !Objects.equals(refusal.nextReleaseAt(), next)) {
      refusal = Refusal.soldOut(id(), onSale, counts.held, next);
      soldOut = refusal;
    }
    return refusal;
  }

  /** Returns the item as callers see it at a time. */
  public Records.ItemRecord at(Settings settings, long now) {
    return new Records.ItemRecord(
        this, untaken() - available(settings, now), instant(nextReleaseAt(settings, now)));
  }

  /** Returns how many of the rolls an item owns, in a tier or in none. */
  public static int odds(ItemSpec spec, @Nullable String tier) {
    BigDecimal probability =
        tier != null && spec.tiers().containsKey(tier)
            ? spec.tiers().get(tier)
            : spec.probability();
    return probability == null ? 0 : probability.movePointRight(9).intValueExact();
  }

  private static long millis(@Nullable Instant time, long otherwise) {
    return time == null ? otherwise : time.toEpochMilli();
  }

  private static @Nullable Instant instant(long millis) {
    return millis == Snapshot.NEVER ? null : Instant.ofEpochMilli(millis);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ItemState item
        && no == item.no
        && counts.equals(item.counts)
        && removed == item.removed
        && spec.equals(item.spec);
  }

  @Override
  public int hashCode() {
    return Objects.hash(no, spec, counts, removed);
  }

  @Override
  public String toString() {
    return "Item["
        + id()
        + ", stock="
        + spec.stock()
        + ", held="
        + counts.held
        + ", sold="
        + counts.sold
        + "]";
  }
}
