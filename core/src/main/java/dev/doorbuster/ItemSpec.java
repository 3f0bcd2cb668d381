package dev.doorbuster;

import dev.doorbuster.internal.model.Inputs;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an item or a prize is made from. Each {@code with} method returns a changed copy. */
public final class ItemSpec {
  private final String id;
  private final long stock;
  private final @Nullable String name;
  private final @Nullable Long userLimit;
  private final @Nullable BigDecimal probability;

  private ItemSpec(
      String id,
      long stock,
      @Nullable String name,
      @Nullable Long userLimit,
      @Nullable BigDecimal probability) {
    this.id = id;
    this.stock = stock;
    this.name = name;
    this.userLimit = userLimit;
    this.probability = probability;
  }

  /** Returns an item with so many units on sale, from 0 to 10^12. */
  public static ItemSpec of(String id, long stock) {
    return new ItemSpec(
        Inputs.item("id", id), Inputs.range("stock", stock, 0, Inputs.STOCK_MAX), null, null, null);
  }

  /** Sets the name for people to read, of up to 200 characters. */
  public ItemSpec withName(@Nullable String name) {
    return new ItemSpec(id, stock, Inputs.name(name), userLimit, probability);
  }

  /** Sets the most units of this item that one user can hold or have bought. */
  public ItemSpec withUserLimit(long units) {
    return withUserLimit(Long.valueOf(units));
  }

  /** Sets the limit for each user, or clears it. */
  public ItemSpec withUserLimit(@Nullable Long units) {
    return new ItemSpec(id, stock, name, Inputs.limit("userLimit", units), probability);
  }

  /** Sets a prize's odds: an exact decimal from 0 to 1, of up to nine places. */
  public ItemSpec withProbability(@Nullable BigDecimal probability) {
    if (probability == null) {
      return new ItemSpec(id, stock, name, userLimit, null);
    }
    if (probability.signum() < 0 || probability.compareTo(BigDecimal.ONE) > 0) {
      throw DoorbusterException.invalid("probability", probability + " is not between 0 and 1");
    }
    BigDecimal exact = probability.stripTrailingZeros();
    if (exact.scale() > 9) {
      // Written out as it was typed, unless its exponent would make that endless.
      String shown = exact.scale() <= 40 ? exact.toPlainString() : exact.toString();
      throw DoorbusterException.invalid(
          "probability", shown + " has " + exact.scale() + " decimal places; the most is 9");
    }
    return new ItemSpec(id, stock, name, userLimit, exact);
  }

  /** Returns the id, unique within its campaign. */
  public String id() {
    return id;
  }

  /** Returns the total ever put on sale. Sales do not change it. */
  public long stock() {
    return stock;
  }

  /** Returns the name, if any. */
  public @Nullable String name() {
    return name;
  }

  /** Returns the limit for each user, if any. */
  public @Nullable Long userLimit() {
    return userLimit;
  }

  /** Returns the odds, if any, without trailing zeros. */
  public @Nullable BigDecimal probability() {
    return probability;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ItemSpec spec && all().equals(spec.all());
  }

  @Override
  public int hashCode() {
    return all().hashCode();
  }

  @Override
  public String toString() {
    return "ItemSpec" + all();
  }

  private List<@Nullable Object> all() {
    return Arrays.asList(id, stock, name, userLimit, probability);
  }
}
