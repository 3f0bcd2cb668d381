package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's request for units. Each {@code with} method returns a changed copy. */
public final class ClaimRequest {
  private final String user;
  private final String item;
  private final String key;
  private final int quantity;
  private final @Nullable String reference;
  private final Role role;
  private final @Nullable String pass;
  private final @Nullable String tier;
  private final Map<String, String> identities;

  private ClaimRequest(
      String user,
      String item,
      String key,
      int quantity,
      @Nullable String reference,
      Role role,
      Map<String, String> identities,
      @Nullable String pass,
      @Nullable String tier) {
    this.tier = tier;
    this.pass = pass;
    this.identities = identities;
    this.user = user;
    this.item = item;
    this.key = key;
    this.quantity = quantity;
    this.reference = reference;
    this.role = role;
  }

  /** Asks for one unit. The idempotency key is the caller's, such as its order number. */
  public static ClaimRequest of(String user, String item, String key) {
    return new ClaimRequest(
        Inputs.text("user", user),
        Inputs.item("item", item),
        Inputs.key(key),
        1,
        null,
        Role.APP,
        Map.of(),
        null,
        null);
  }

  /** Asks for several units, all or none. */
  public ClaimRequest withQuantity(long quantity) {
    return new ClaimRequest(
        user,
        item,
        key,
        Inputs.quantity("quantity", quantity),
        reference,
        role,
        identities,
        pass,
        tier);
  }

  /** Keeps a text of the caller's with the claim. */
  public ClaimRequest withReference(@Nullable String reference) {

    return new ClaimRequest(
        user, item, key, quantity, Inputs.reference(reference), role, identities, pass, tier);
  }

  /** Sets the role that the claim's event records. */
  public ClaimRequest withRole(Role role) {
    return new ClaimRequest(
        user, item, key, quantity, reference, requireNonNull(role), identities, pass, tier);
  }

  /**
   * Says what else the user is known by, such as a device or an address: up to 4, for the limits
   * that name them. They are stored only as keyed hashes, and are not compared on a repeat.
   */
  public ClaimRequest withIdentities(Map<String, String> identities) {
    return new ClaimRequest(
        user, item, key, quantity, reference, role, Inputs.identities(identities), pass, tier);
  }

  /** Shows the buyer's pass from the waiting room. A repeat needs none. */
  public ClaimRequest withPass(@Nullable String pass) {
    return new ClaimRequest(user, item, key, quantity, reference, role, identities, pass, tier);
  }

  /**
   * Vouches for the buyer's tier, for {@link Settings#earlyAccess}. It is not compared on a repeat.
   */
  public ClaimRequest withTier(@Nullable String tier) {
    return new ClaimRequest(
        user,
        item,
        key,
        quantity,
        reference,
        role,
        identities,
        pass,
        tier == null ? null : Inputs.id("tier", tier));
  }

  /** Returns who is buying. */
  public String user() {
    return user;
  }

  /** Returns the item's id. */
  public String item() {
    return item;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Returns how many units are wanted. */
  public int quantity() {
    return quantity;
  }

  /** Returns the caller's text, if any. */
  public @Nullable String reference() {
    return reference;
  }

  /** Returns the role for the event. */
  public Role role() {
    return role;
  }

  /** Returns the identities, by name. */
  public Map<String, String> identities() {
    return identities;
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
