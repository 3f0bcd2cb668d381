package dev.doorbuster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.limit.Rule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything about a campaign but its items. What is not set is null: no such limit or time. */
public final class Settings {
  private static final int KEEP_DAYS_MAX = 36_600;
  private static final int LIMITS_MAX = 16;
  private static final int EARLY_TIERS_MAX = 8;

  private final Builder values;

  private Settings(Builder values) {
    this.values = values;
  }

  /** Starts a sale: in UTC, open from now on, with no limits and no hold. */
  public static Builder sale() {
    return new Builder(Kind.SALE);
  }

  /** Starts a draw: in UTC, open from now on, with unlimited chances. */
  public static Builder draw() {
    return new Builder(Kind.DRAW);
  }

  /** Reads settings from what {@link #fields} names. Local times are in the zone among them. */
  public static Settings read(FieldSource source) {
    source.only(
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
        "fallback",
        "limits",
        "holdMax",
        "keepFor",
        "waitlist",
        "raffle",
        "earlyAccess",
        "entriesPerUser",
        "room",
        "tiers",
        "guarantee",
        "oddsEdits",
        "test");
    Builder settings = new Builder(source.choice("kind", Kind.SALE));
    ZoneId zone = requireNonNullElse(source.zone("timeZone"), settings.timeZone);
    source.object(
        "chances",
        chances -> {
          chances.only("total", "perDay");
          return settings
              .chancesTotal(chances.whole("total"))
              .chancesPerDay(chances.whole("perDay"));
        });
    return settings
        .name(source.text("name"))
        .timeZone(zone)
        .startsAt(source.time("startsAt", zone))
        .endsAt(source.time("endsAt", zone))
        .userLimit(source.whole("userLimit"))
        .hold(source.duration("hold"))
        .rateLimit(source.rule("rateLimit"))
        .stockEdits(source.choice("stockEdits", StockEdits.LIVE))
        .fallback(source.text("fallback"))
        .limits(source.objects("limits", Limit::read))
        .holdMax(source.duration("holdMax"))
        .keepFor(source.duration("keepFor"))
        .waitlist(source.flag("waitlist", false))
        .earlyAccess(
            requireNonNullElse(
                source.object("earlyAccess", tiers -> readStarts(tiers, zone)), Map.of()))
        .entriesPerUser(source.whole("entriesPerUser"))
        .raffle(source.object("raffle", raffle -> Raffle.read(raffle, zone)))
        .room(source.object("room", Room::read))
        .tiers(source.texts("tiers"))
        .guarantee(source.object("guarantee", Guarantee::read))
        .oddsEdits(source.choice("oddsEdits", OddsEdits.FIXED))
        .test(source.flag("test", false))
        .build();
  }

  private static Map<String, Instant> readStarts(FieldSource tiers, ZoneId zone) {
    Map<String, Instant> starts = new HashMap<>();
    tiers.names().forEach(tier -> starts.put(tier, Inputs.required(tier, tiers.time(tier, zone))));
    return starts;
  }

  /**
   * Returns all that is set, in order, under the names that the HTTP API uses. A value is of a type
   * that {@link FieldSource} gives, or a list or a map of such values.
   */
  public Map<String, Object> fields() {
    return new FieldMap()
        .put("kind", values.kind)
        .put("name", values.name)
        .put("timeZone", values.timeZone)
        .put("startsAt", values.startsAt)
        .put("endsAt", values.endsAt)
        .put("userLimit", values.userLimit)
        .put("hold", values.hold)
        .put("rateLimit", values.rateLimit)
        .put("stockEdits", values.stockEdits)
        .put(
            "chances",
            new FieldMap()
                .put("total", values.chancesTotal)
                .put("perDay", values.chancesPerDay)
                .build())
        .put("fallback", values.fallback)
        .put("limits", values.limits.stream().map(Limit::fields).toList())
        .put("holdMax", values.holdMax)
        .put("keepFor", values.keepFor)
        .put("waitlist", values.waitlist ? true : null)
        .put("raffle", values.raffle == null ? null : values.raffle.fields())
        .put("room", values.room == null ? null : values.room.fields())
        .put("earlyAccess", values.earlyAccess)
        .put("entriesPerUser", values.entriesPerUser)
        .put("tiers", values.tiers)
        .put("guarantee", values.guarantee == null ? null : values.guarantee.fields())
        .put("oddsEdits", values.oddsEdits == OddsEdits.FIXED ? null : values.oddsEdits)
        .put("test", values.test ? true : null)
        .build();
  }

  /** Returns a builder that starts from these settings. */
  public Builder toBuilder() {
    return values.copy();
  }

  /** Returns whether this is a sale or a draw. */
  public Kind kind() {
    return values.kind;
  }

  /** Returns the name for people to read. */
  public @Nullable String name() {
    return values.name;
  }

  /** Returns the zone in which days turn and local times are read. */
  public ZoneId timeZone() {
    return values.timeZone;
  }

  /** Returns the first instant at which the campaign is open. */
  public @Nullable Instant startsAt() {
    return values.startsAt;
  }

  /** Returns the first instant at which the campaign is over. */
  public @Nullable Instant endsAt() {
    return values.endsAt;
  }

  /** Returns the most units that one user can hold or have bought, over all items. */
  public @Nullable Long userLimit() {
    return values.userLimit;
  }

  /** Returns how long a claim waits to be confirmed. With none, claims start confirmed. */
  public @Nullable Duration hold() {
    return values.hold;
  }

  /** Returns how often one user can claim or draw. */
  public @Nullable Rule rateLimit() {
    return values.rateLimit;
  }

  /** Returns when stock can be edited. */
  public StockEdits stockEdits() {
    return values.stockEdits;
  }

  /** Returns how many times a user can draw in all; 0 means given chances only. */
  public @Nullable Long chancesTotal() {
    return values.chancesTotal;
  }

  /** Returns how many times a user can draw in a day. */
  public @Nullable Long chancesPerDay() {
    return values.chancesPerDay;
  }

  /** Returns the id of the item that a draw gives when it wins nothing else. */
  public @Nullable String fallback() {
    return values.fallback;
  }

  /** Returns the limits by tag, identity and day. */
  public List<Limit> limits() {
    return values.limits;
  }

  /**
   * Returns how long after its creation a hold can be made to last. If not set, that is 24 hours,
   * or the hold if longer.
   */
  public @Nullable Duration holdMax() {
    return values.holdMax;
  }

  /** Returns how long after its end the campaign is deleted, once nothing needs it. */
  public @Nullable Duration keepFor() {
    return values.keepFor;
  }

  /** Tells whether users can wait in line for units. With a raffle they can in any case. */
  public boolean waitlist() {
    return values.waitlist;
  }

  /** Returns the raffle. A sale has one from its creation, or never. */
  public @Nullable Raffle raffle() {
    return values.raffle;
  }

  /** Returns the waiting room. It can be added, changed and removed at any time. */
  public @Nullable Room room() {
    return values.room;
  }

  /** Returns when a sale opens to the claims and baskets of each tier, before its start. */
  public Map<String, Instant> earlyAccess() {
    return values.earlyAccess;
  }

  /** Returns how many items one user can wait for at once. */
  public @Nullable Long entriesPerUser() {
    return values.entriesPerUser;
  }

  /** Returns the names that a draw can give to have other odds. */
  public List<String> tiers() {
    return values.tiers;
  }

  /** Returns the prize that is owed after a run of losses. */
  public @Nullable Guarantee guarantee() {
    return values.guarantee;
  }

  /** Returns when odds and prizes can be changed after the first draw. */
  public OddsEdits oddsEdits() {
    return values.oddsEdits;
  }

  /** Tells whether its events go only to receivers that name it. That is fixed at creation. */
  public boolean test() {
    return values.test;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && fields().equals(settings.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "Settings" + fields();
  }

  /** Collects settings. Each is checked as it is set, and null clears it. */
  public static final class Builder {
    private final Kind kind;
    private @Nullable String name;
    private ZoneId timeZone = ZoneId.of("UTC");
    private @Nullable Instant startsAt;
    private @Nullable Instant endsAt;
    private @Nullable Long userLimit;
    private @Nullable Duration hold;
    private @Nullable Rule rateLimit;
    private StockEdits stockEdits = StockEdits.LIVE;
    private @Nullable Long chancesTotal;
    private @Nullable Long chancesPerDay;
    private @Nullable String fallback;
    private List<Limit> limits = List.of();
    private @Nullable Duration holdMax;
    private @Nullable Duration keepFor;
    private boolean waitlist;
    private @Nullable Raffle raffle;
    private Map<String, Instant> earlyAccess = Map.of();
    private @Nullable Long entriesPerUser;
    private @Nullable Room room;
    private List<String> tiers = List.of();
    private @Nullable Guarantee guarantee;
    private OddsEdits oddsEdits = OddsEdits.FIXED;
    private boolean test;

    private Builder(Kind kind) {
      this.kind = kind;
    }

    /** Sets {@link Settings#name()}, of up to 200 characters. */
    public Builder name(@Nullable String name) {
      this.name = Inputs.name(name);
      return this;
    }

    /** Sets {@link Settings#timeZone()}. */
    public Builder timeZone(ZoneId timeZone) {
      this.timeZone = requireNonNull(timeZone);
      return this;
    }

    /** Sets {@link Settings#startsAt()}. */
    public Builder startsAt(@Nullable Instant startsAt) {
      this.startsAt = Inputs.time("startsAt", startsAt);
      return this;
    }

    /** Sets {@link Settings#endsAt()}. */
    public Builder endsAt(@Nullable Instant endsAt) {
      this.endsAt = Inputs.time("endsAt", endsAt);
      return this;
    }

    /** Sets {@link Settings#userLimit()}. */
    public Builder userLimit(long units) {
      return userLimit(Long.valueOf(units));
    }

    /** Sets or clears {@link Settings#userLimit()}. */
    public Builder userLimit(@Nullable Long units) {
      this.userLimit = Inputs.limit("userLimit", units);
      return this;
    }

    /** Sets {@link Settings#hold()}. Claims already held keep their time. */
    public Builder hold(@Nullable Duration hold) {
      this.hold = hold == null ? null : Inputs.duration("hold", hold, Inputs.DAYS_MAX);
      return this;
    }

    /** Sets {@link Settings#rateLimit()}. */
    public Builder rateLimit(@Nullable Rule rule) {
      this.rateLimit = rule;
      return this;
    }

    /** Sets {@link Settings#stockEdits()}. */
    public Builder stockEdits(StockEdits stockEdits) {
      this.stockEdits = requireNonNull(stockEdits);
      return this;
    }

    /** Sets {@link Settings#chancesTotal()}. */
    public Builder chancesTotal(long draws) {
      return chancesTotal(Long.valueOf(draws));
    }

    /** Sets or clears {@link Settings#chancesTotal()}. */
    public Builder chancesTotal(@Nullable Long draws) {
      this.chancesTotal =
          draws == null ? null : Inputs.range("chances.total", draws, 0, Inputs.STOCK_MAX);
      return this;
    }

    /** Sets {@link Settings#chancesPerDay()}. */
    public Builder chancesPerDay(long draws) {
      return chancesPerDay(Long.valueOf(draws));
    }

    /** Sets or clears {@link Settings#chancesPerDay()}. */
    public Builder chancesPerDay(@Nullable Long draws) {
      this.chancesPerDay = Inputs.limit("chances.perDay", draws);
      return this;
    }

    /** Sets {@link Settings#fallback()}. */
    public Builder fallback(@Nullable String item) {
      this.fallback = item == null ? null : Inputs.item("fallback", item);
      return this;
    }

    /** Sets up to 16 {@link Settings#limits()}. One that is added later counts from then on. */
    public Builder limits(List<Limit> limits) {
      Inputs.ids("limits", limits.stream().map(Limit::id).toList(), LIMITS_MAX);
      this.limits = List.copyOf(limits);
      return this;
    }

    /** Sets {@link Settings#holdMax()}. */
    public Builder holdMax(@Nullable Duration holdMax) {
      this.holdMax = holdMax == null ? null : Inputs.duration("holdMax", holdMax, Inputs.DAYS_MAX);
      return this;
    }

    /** Sets {@link Settings#keepFor()}. */
    public Builder keepFor(@Nullable Duration keepFor) {
      this.keepFor = keepFor == null ? null : Inputs.duration("keepFor", keepFor, KEEP_DAYS_MAX);
      return this;
    }

    /** Sets {@link Settings#waitlist()}. */
    public Builder waitlist(boolean waitlist) {
      this.waitlist = waitlist;
      return this;
    }

    /** Sets {@link Settings#raffle()}. */
    public Builder raffle(@Nullable Raffle raffle) {
      this.raffle = raffle;
      return this;
    }

    /** Sets {@link Settings#room()}. */
    public Builder room(@Nullable Room room) {
      this.room = room;
      return this;
    }

    /** Sets {@link Settings#earlyAccess()}, for up to 8 tiers. */
    public Builder earlyAccess(Map<String, Instant> starts) {
      Map<String, Instant> checked = new TreeMap<>();
      for (String tier : Inputs.ids("earlyAccess", starts.keySet(), EARLY_TIERS_MAX)) {
        String field = "earlyAccess." + tier;
        checked.put(tier, Inputs.required(field, Inputs.time(field, starts.get(tier))));
      }
      this.earlyAccess = Collections.unmodifiableMap(checked);
      return this;
    }

    /** Sets {@link Settings#entriesPerUser()}. */
    public Builder entriesPerUser(long items) {
      return entriesPerUser(Long.valueOf(items));
    }

    /** Sets or clears {@link Settings#entriesPerUser()}. Entries that wait already stay. */
    public Builder entriesPerUser(@Nullable Long items) {
      this.entriesPerUser = Inputs.limit("entriesPerUser", items);
      return this;
    }

    /** Sets up to 16 {@link Settings#tiers()}. */
    public Builder tiers(List<String> tiers) {
      this.tiers = Inputs.ids("tiers", tiers, Inputs.TIERS_MAX);
      return this;
    }

    /** Sets {@link Settings#guarantee()}. */
    public Builder guarantee(@Nullable Guarantee guarantee) {
      this.guarantee = guarantee;
      return this;
    }

    /** Sets {@link Settings#oddsEdits()}. */
    public Builder oddsEdits(OddsEdits oddsEdits) {
      this.oddsEdits = requireNonNull(oddsEdits);
      return this;
    }

    /** Sets {@link Settings#test()}. */
    public Builder test(boolean test) {
      this.test = test;
      return this;
    }

    /** Checks the settings against each other, and returns them. */
    public Settings build() {
      Settings settings = new Settings(copy());
      SettingsCheck.check(settings);
      return settings;
    }

    private Builder copy() {
      return new Builder(kind)
          .test(test)
          .name(name)
          .timeZone(timeZone)
          .startsAt(startsAt)
          .endsAt(endsAt)
          .userLimit(userLimit)
          .hold(hold)
          .rateLimit(rateLimit)
          .stockEdits(stockEdits)
          .chancesTotal(chancesTotal)
          .chancesPerDay(chancesPerDay)
          .fallback(fallback)
          .limits(limits)
          .holdMax(holdMax)
          .keepFor(keepFor)
          .waitlist(waitlist)
          .earlyAccess(earlyAccess)
          .entriesPerUser(entriesPerUser)
          .raffle(raffle)
          .room(room)
          .tiers(tiers)
          .guarantee(guarantee)
          .oddsEdits(oddsEdits);
    }
  }
}
