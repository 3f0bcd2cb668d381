package dev.doorbuster.internal.rules;

import dev.doorbuster.Role;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Records;
import org.jspecify.annotations.Nullable;

/** A row of the ledger as a transaction works on it: a claim, a lost draw, or a win. */
public final class ClaimRow {
  private final long seq;
  private final String user;
  private final String key;
  private final Role role;
  private final long createdAt;
  private final Records.@Nullable DrawRecord draw;
  private final @Nullable ClaimRecord stored;
  private @Nullable ClaimRecord claim;

  private ClaimRow(
      long seq,
      String user,
      String key,
      Role role,
      long createdAt,
      Records.@Nullable DrawRecord draw,
      @Nullable ClaimRecord stored,
      @Nullable ClaimRecord claim) {
    this.seq = seq;
    this.user = user;
    this.key = key;
    this.role = role;
    this.createdAt = createdAt;
    this.draw = draw;
    this.stored = stored;
    this.claim = claim;
  }

  /** Returns a row as it was read. */
  public static ClaimRow read(
      long seq,
      String user,
      String key,
      Role role,
      long createdAt,
      Records.@Nullable DrawRecord draw,
      @Nullable ClaimRecord claim) {
    return new ClaimRow(seq, user, key, role, createdAt, draw, claim, claim);
  }

  static ClaimRow made(
      long seq,
      String user,
      String key,
      Role role,
      long createdAt,
      Records.@Nullable DrawRecord draw,
      @Nullable ClaimRecord claim) {
    return new ClaimRow(seq, user, key, role, createdAt, draw, null, claim);
  }

  public long seq() {
    return seq;
  }

  public String user() {
    return user;
  }

  public String key() {
    return key;
  }

  public Role role() {
    return role;
  }

  public long createdAt() {
    return createdAt;
  }

  /** Returns the draw, with its claim as that now stands. */
  public Records.@Nullable DrawRecord draw() {
    return draw == null || claim == null ? draw : draw.with(claim);
  }

  public @Nullable ClaimRecord claim() {
    return claim;
  }

  /** Returns the claim as the database has it, or null if the row is new. */
  public @Nullable ClaimRecord stored() {
    return stored;
  }

  void set(ClaimRecord changed) {
    claim = changed;
  }
}
