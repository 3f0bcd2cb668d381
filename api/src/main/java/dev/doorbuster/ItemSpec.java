package dev.doorbuster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an item or a prize is made from. Each {@code with} method returns a changed copy. */
public final class ItemSpec {
  private static final int TAGS_MAX = 8;

  // Set only on a new copy, before anyone else sees it.
  private static final class Values {
    long stock;
    @Nullable String name;
    @Nullable Long userLimit;
    @Nullable BigDecimal probability;
    List<String> tags = List.of();
    @Nullable Instant startsAt;
    @Nullable Instant endsAt;
    @Nullable Release release;
    Map<String, BigDecimal> tiers = Map.of();
    boolean codes;
  }

  private final String id;
  private final Values values;

  private ItemSpec(String id, Values values) {
    this.id = id;
    this.values = values;
  }

  /** Returns an item with so many units on sale, from 0 to 10^12. */
  public static ItemSpec of(String id, long stock) {
    return new ItemSpec(Inputs.item("id", id), new Values()).withStock(stock);
  }

  /** Reads the item with this id from what {@link #fields} names. Local times are in the zone. */
  public static ItemSpec read(String id, FieldSource source, ZoneId zone) {
    source.only(
        "id",
        "stock",
        "name",
        "userLimit",
        "probability",
        "tags",
        "startsAt",
        "endsAt",
        "release",
        "tiers",
        "codes");
    boolean codes = source.flag("codes", false);
    Long stock = source.whole("stock");
    return of(id, codes && stock == null ? 0 : Inputs.required("stock", stock))
        .withCodes(codes)
        .withName(source.text("name"))
        .withUserLimit(source.whole("userLimit"))
        .withProbability(source.decimal("probability"))
        .withTags(source.texts("tags"))
        .withStartsAt(source.time("startsAt", zone))
        .withEndsAt(source.time("endsAt", zone))
        .withRelease(source.object("release", release -> Release.read(release, zone)))
        .withTiers(requireNonNullElse(source.object("tiers", ItemSpec::readTiers), Map.of()));
  }

  private static Map<String, BigDecimal> readTiers(FieldSource source) {
    Map<String, BigDecimal> tiers = new HashMap<>();
    for (String tier : source.names()) {
      BigDecimal probability = source.decimal(tier);
      if (probability != null) {
        tiers.put(tier, probability);
      }
    }
    return tiers;
  }

  /** Returns all that is set, as {@link Settings#fields} does. */
  public Map<String, Object> fields() {
    return new FieldMap()
        .put("id", id)
        .put("stock", values.stock)
        .put("name", values.name)
        .put("userLimit", values.userLimit)
        .put("probability", values.probability)
        .put("tags", values.tags)
        .put("startsAt", values.startsAt)
        .put("endsAt", values.endsAt)
        .put("release", values.release == null ? null : values.release.fields())
        .put("tiers", values.tiers)
        .put("codes", values.codes ? true : null)
        .build();
  }

  private ItemSpec with(Consumer<Values> change) {
    Values copy = new Values();
    copy.stock = values.stock;
    copy.name = values.name;
    copy.userLimit = values.userLimit;
    copy.probability = values.probability;
    copy.tags = values.tags;
    copy.startsAt = values.startsAt;
    copy.endsAt = values.endsAt;
    copy.release = values.release;
    copy.tiers = values.tiers;
    copy.codes = values.codes;
    change.accept(copy);
    return new ItemSpec(id, copy);
  }

  /** Sets the stock. That of an item that exists is changed by an adjustment. */
  public ItemSpec withStock(long stock) {
    return with(copy -> copy.stock = Inputs.range("stock", stock, 0, Inputs.STOCK_MAX));
  }

  /** Sets the name for people to read, of up to 200 characters. */
  public ItemSpec withName(@Nullable String name) {
    return with(copy -> copy.name = Inputs.name(name));
  }

  /** Sets the most units of this item that one user can hold or have bought. */
  public ItemSpec withUserLimit(long units) {
    return withUserLimit(Long.valueOf(units));
  }

  /** Sets the limit for each user, or clears it. */
  public ItemSpec withUserLimit(@Nullable Long units) {
    return with(copy -> copy.userLimit = Inputs.limit("userLimit", units));
  }

  /** Sets a prize's odds: an exact decimal from 0 to 1, of up to nine places. */
  public ItemSpec withProbability(@Nullable BigDecimal probability) {
    return with(
        copy ->
            copy.probability =
                probability == null ? null : Inputs.probability("probability", probability));
  }

  /** Sets up to 8 tags, by which a {@link Limit} picks its items. Their order does not matter. */
  public ItemSpec withTags(List<String> tags) {
    return with(copy -> copy.tags = Inputs.ids("tags", tags, TAGS_MAX).stream().sorted().toList());
  }

  /** Sets the first instant at which this item is open, if its campaign is. */
  public ItemSpec withStartsAt(@Nullable Instant startsAt) {
    return with(copy -> copy.startsAt = Inputs.time("startsAt", startsAt));
  }

  /**
   * Sets the first instant at which this item is over. Unlike a campaign's, it can be moved later.
   */
  public ItemSpec withEndsAt(@Nullable Instant endsAt) {
    return with(copy -> copy.endsAt = Inputs.time("endsAt", endsAt));
  }

  /** Sets the pace at which the stock goes on sale. */
  public ItemSpec withRelease(@Nullable Release release) {
    return with(copy -> copy.release = release);
  }

  /**
   * Sets a prize's odds in some of the {@link Settings#tiers}. In the others it has its usual ones.
   */
  public ItemSpec withTiers(Map<String, BigDecimal> probabilities) {
    Map<String, BigDecimal> checked = new TreeMap<>();
    for (String tier : Inputs.ids("tiers", probabilities.keySet(), Inputs.TIERS_MAX)) {
      checked.put(
          tier, Inputs.probability("tiers." + tier, requireNonNull(probabilities.get(tier))));
    }
    return with(
        copy -> copy.tiers = checked.isEmpty() ? Map.of() : Collections.unmodifiableMap(checked));
  }

  /**
   * Makes each unit a code, for good. The item starts with a stock of 0, and {@link
   * CampaignHandle#addCodes} raises it.
   */
  public ItemSpec withCodes(boolean codes) {
    return with(copy -> copy.codes = codes);
  }

  /** Tells whether each unit is a code. */
  public boolean codes() {
    return values.codes;
  }

  /**
   * Moves the window and the release as far as from one time to another, by the clock on the wall:
   * after a move by whole days, a session at 20:00 is still at 20:00.
   */
  public ItemSpec withTimesMoved(ZonedDateTime from, ZonedDateTime to) {
    Duration shift = Duration.between(from.toLocalDateTime(), to.toLocalDateTime());
    UnaryOperator<Instant> move =
        time ->
            LocalDateTime.ofInstant(time, from.getZone())
                .plus(shift)
                .atZone(to.getZone())
                .toInstant();
    Release pace = values.release;
    return withStartsAt(values.startsAt == null ? null : move.apply(values.startsAt))
        .withEndsAt(values.endsAt == null ? null : move.apply(values.endsAt))
        .withRelease(
            pace == null
                ? null
                : new Release(move.apply(pace.from()), pace.every(), pace.units(), pace.secret()));
  }

  /** Returns the id, unique within its campaign. */
  public String id() {
    return id;
  }

  /** Returns the total ever put on sale. Sales do not change it. */
  public long stock() {
    return values.stock;
  }

  /** Returns the name, if any. */
  public @Nullable String name() {
    return values.name;
  }

  /** Returns the limit for each user, if any. */
  public @Nullable Long userLimit() {
    return values.userLimit;
  }

  /** Returns the odds, if any, without trailing zeros. */
  public @Nullable BigDecimal probability() {
    return values.probability;
  }

  /** Returns the tags, sorted. */
  public List<String> tags() {
    return values.tags;
  }

  /** Returns the item's own start, if any. */
  public @Nullable Instant startsAt() {
    return values.startsAt;
  }

  /** Returns the item's own end, if any. */
  public @Nullable Instant endsAt() {
    return values.endsAt;
  }

  /** Returns the pace, if any. With none, all the stock is on sale at once. */
  public @Nullable Release release() {
    return values.release;
  }

  /** Returns the odds that differ by tier. */
  public Map<String, BigDecimal> tiers() {
    return values.tiers;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof ItemSpec spec && fields().equals(spec.fields()));
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "ItemSpec" + fields();
  }
}
