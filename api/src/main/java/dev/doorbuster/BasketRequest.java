package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A user's request for several items, all or none. Each {@code with} method returns a changed copy.
 */
public final class BasketRequest {
  private static final int LINES_MAX = 50;

  /** So many units of an item. */
  public record Line(String item, long quantity) {
    /** Checks the values. */
    public Line {
      Inputs.item("item", item);
      Inputs.quantity("quantity", quantity);
    }
  }

  private final String user;
  private final List<Line> lines;
  private final String key;
  private final @Nullable String reference;
  private final Map<String, String> identities;
  private final Role role;
  private final @Nullable String pass;
  private final @Nullable String tier;

  private BasketRequest(
      String user,
      List<Line> lines,
      String key,
      @Nullable String reference,
      Map<String, String> identities,
      Role role,
      @Nullable String pass,
      @Nullable String tier) {
    this.tier = tier;
    this.pass = pass;
    this.user = user;
    this.lines = lines;
    this.key = key;
    this.reference = reference;
    this.identities = identities;
    this.role = role;
  }

  /** Asks for 1 to 50 lines. Lines of one item are added together. */
  public static BasketRequest of(String user, List<Line> lines, String key) {
    return new BasketRequest(
        Inputs.text("user", user),
        byItem(lines),
        Inputs.key(key),
        null,
        Map.of(),
        Role.APP,
        null,
        null);
  }

  static List<Line> byItem(List<Line> lines) {
    if (lines.isEmpty() || lines.size() > LINES_MAX) {
      throw DoorbusterException.invalid(
          "lines", "number %s; a basket has 1 to %s", lines.size(), LINES_MAX);
    }
    Map<String, Line> byItem = new LinkedHashMap<>();
    for (Line line : lines) {
      byItem.merge(line.item, line, (a, b) -> new Line(a.item, a.quantity + b.quantity));
    }
    return List.copyOf(byItem.values());
  }

  /** Keeps a text of the caller's with each claim. */
  public BasketRequest withReference(@Nullable String reference) {
    return new BasketRequest(
        user, lines, key, Inputs.reference(reference), identities, role, pass, tier);
  }

  /** See {@link ClaimRequest#withIdentities}. */
  public BasketRequest withIdentities(Map<String, String> identities) {
    return new BasketRequest(
        user, lines, key, reference, Inputs.identities(identities), role, pass, tier);
  }

  /** Sets the role that the claims' events record. */
  public BasketRequest withRole(Role role) {
    return new BasketRequest(
        user, lines, key, reference, identities, requireNonNull(role), pass, tier);
  }

  /** Shows the buyer's pass from the waiting room. A repeat needs none. */
  public BasketRequest withPass(@Nullable String pass) {
    return new BasketRequest(user, lines, key, reference, identities, role, pass, tier);
  }

  /**
   * Vouches for the buyer's tier, for {@link Settings#earlyAccess}. It is not compared on a repeat.
   */
  public BasketRequest withTier(@Nullable String tier) {
    return new BasketRequest(
        user,
        lines,
        key,
        reference,
        identities,
        role,
        pass,
        tier == null ? null : Inputs.id("tier", tier));
  }

  /** Returns who is buying. */
  public String user() {
    return user;
  }

  /** Returns the lines, one for each item. */
  public List<Line> lines() {
    return lines;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Returns the caller's text, if any. */
  public @Nullable String reference() {
    return reference;
  }

  /** Returns the identities, by name. */
  public Map<String, String> identities() {
    return identities;
  }

  /** Returns the role for the events. */
  public Role role() {
    return role;
  }

  /** Returns the pass, if any. */
  public @Nullable String pass() {
    return pass;
  }

  /** Returns the tier, if any. */
  public @Nullable String tier() {
    return tier;
  }
}
