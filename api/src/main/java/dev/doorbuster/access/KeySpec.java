package dev.doorbuster.access;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A key to be made. Each {@code with} method returns a changed copy. */
public final class KeySpec {
  private static final int CAMPAIGNS_MAX = 100;
  private static final Set<String> RESERVED = Set.of("admin", "app", "support", "viewer", "system");

  private final String name;
  private final KeyRole role;
  private final Set<Right> can;
  private final @Nullable Set<String> campaigns;
  private final @Nullable Instant expiresAt;

  private KeySpec(
      String name,
      KeyRole role,
      Set<Right> can,
      @Nullable Set<String> campaigns,
      @Nullable Instant expiresAt) {
    this.name = name;
    this.role = role;
    this.can = can;
    this.campaigns = campaigns;
    this.expiresAt = expiresAt;
  }

  /** Describes a key for the whole ledger that never expires. The name follows the rule for ids. */
  public static KeySpec of(String name, KeyRole role) {
    if (RESERVED.contains(Inputs.id("name", name).toLowerCase(Locale.ROOT))) {
      throw DoorbusterException.invalid(
          "name", "%s is reserved, as the name of a role", Inputs.quote(name));
    }
    return new KeySpec(name, requireNonNull(role), Set.of(), null, null);
  }

  /** Gives the key these rights beyond its role. */
  public KeySpec withRights(Collection<Right> rights) {
    return new KeySpec(
        name, role, Collections.unmodifiableSet(new TreeSet<>(rights)), campaigns, expiresAt);
  }

  /** Confines the key to up to 100 campaigns, which need not exist yet. Null is all. */
  public KeySpec withCampaigns(@Nullable Collection<String> ids) {
    if (ids == null) {
      return new KeySpec(name, role, can, null, expiresAt);
    }
    Set<String> sorted = new TreeSet<>();
    ids.forEach(id -> sorted.add(Inputs.id("campaigns", id)));
    if (sorted.isEmpty() || sorted.size() > CAMPAIGNS_MAX) {
      throw DoorbusterException.invalid(
          "campaigns",
          "has %s ids: give 1 to %s, or leave it out for all",
          sorted.size(),
          CAMPAIGNS_MAX);
    }
    return new KeySpec(name, role, can, Collections.unmodifiableSet(sorted), expiresAt);
  }

  /** Sets when the key stops working. Null is never. */
  public KeySpec withExpiry(@Nullable Instant expiresAt) {
    return new KeySpec(name, role, can, campaigns, Inputs.time("expiresAt", expiresAt));
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns the role. */
  public KeyRole role() {
    return role;
  }

  /** Returns the rights beyond the role, in order. */
  public Set<Right> can() {
    return can;
  }

  /** Returns the campaigns' ids in order, or null for the whole ledger. */
  public @Nullable Set<String> campaigns() {
    return campaigns;
  }

  /** Returns when the key stops working. */
  public @Nullable Instant expiresAt() {
    return expiresAt;
  }
}
