package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.limit.Rule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything about a campaign but its items. What is not set is null: no such limit or time. */
public final class Settings {
  private static final int HOLD_DAYS_MAX = 366;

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

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && values.all().equals(settings.values.all());
  }

  @Override
  public int hashCode() {
    return values.all().hashCode();
  }

  @Override
  public String toString() {
    return "Settings" + values.all();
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
      this.hold = hold == null ? null : Inputs.duration("hold", hold, HOLD_DAYS_MAX);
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

    /** Checks the settings against each other, and returns them. */
    public Settings build() {
      if (startsAt != null && endsAt != null && !endsAt.isAfter(startsAt)) {
        throw DoorbusterException.invalid("endsAt", endsAt + " is not after startsAt " + startsAt);
      }
      if (kind == Kind.SALE && (chancesTotal != null || chancesPerDay != null)) {
        throw DoorbusterException.invalid("chances", "are for a draw, and this is a sale");
      }
      if (kind == Kind.SALE && fallback != null) {
        throw DoorbusterException.invalid("fallback", "is for a draw, and this is a sale");
      }
      return new Settings(copy());
    }

    private Builder copy() {
      return new Builder(kind)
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
          .fallback(fallback);
    }

    private List<@Nullable Object> all() {
      return Arrays.asList(
          kind,
          name,
          timeZone,
          startsAt,
          endsAt,
          userLimit,
          hold,
          rateLimit,
          stockEdits,
          chancesTotal,
          chancesPerDay,
          fallback);
    }
  }
}
