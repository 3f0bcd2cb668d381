package dev.doorbuster.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Limit;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of the claims table as a transaction works on it: a claim, a draw or an entry. */
public final class ClaimRow {
  /**
   * What never changes in a row.
   *
   * @param rowKey unique among the user's rows: the key itself, unless an earlier row has that
   * @param groupSeq the first row of its basket or its batch of draws, or 0
   * @param identities hashes, by name
   */
  public record Origin(
      long seq,
      String user,
      String key,
      String rowKey,
      Role role,
      long createdAt,
      long groupSeq,
      int groupSize,
      Map<String, String> identities,
      @Nullable Imported imported) {}

  /** When a claim was imported, and how it stood then. */
  public record Imported(long at, ClaimState state, int partRefunded) {}

  /**
   * What can change in a row.
   *
   * @param firstExpiry when a hold was to run out before it was extended; else 0
   */
  public record State(
      @Nullable ClaimRecord claim,
      @Nullable EntryRecord entry,
      List<Charge> charges,
      long firstExpiry) {}

  private final Origin origin;
  private final Records.@Nullable DrawRecord draw;
  private final @Nullable State stored;
  private State state;

  private ClaimRow(
      Origin origin, Records.@Nullable DrawRecord draw, @Nullable State stored, State state) {
    this.origin = origin;
    this.draw = draw;
    this.stored = stored;
    this.state = state;
  }

  public static ClaimRow read(Origin origin, Records.@Nullable DrawRecord draw, State state) {
    return new ClaimRow(origin, draw, state, state);
  }

  static ClaimRow made(Origin origin, Records.@Nullable DrawRecord draw, State state) {
    return new ClaimRow(origin, draw, null, state);
  }

  /** Returns the row key of a further row under a key. No caller's key can be one. */
  public static String furtherKey(String key, String item) {
    return "\u0001" + Seed.sha256((key + "\n" + item).getBytes(UTF_8)).substring(0, 32);
  }

  public Origin origin() {
    return origin;
  }

  public long seq() {
    return origin.seq;
  }

  public String user() {
    return origin.user;
  }

  public Holder holder() {
    return new Holder(origin.user, origin.identities);
  }

  /** Returns the draw, with its claim as that now stands. */
  public Records.@Nullable DrawRecord draw() {
    return draw == null || state.claim == null ? draw : draw.with(state.claim);
  }

  public @Nullable ClaimRecord claim() {
    return state.claim;
  }

  public @Nullable EntryRecord entry() {
    return state.entry;
  }

  public List<Charge> charges() {
    return state.charges;
  }

  public State state() {
    return state;
  }

  /** Returns the state that the database has, or null if the row is new. */
  public @Nullable State stored() {
    return stored;
  }

  /** Returns the claim as its first event showed it. */
  public @Nullable ClaimRecord claimAsMade() {
    ClaimRecord claim = state.claim;
    if (claim == null) {
      return null;
    }
    long expires = state.firstExpiry == 0 ? claim.expiresMillis() : state.firstExpiry;
    Imported imported = origin.imported;
    ClaimState made =
        imported != null ? imported.state : expires == 0 ? ClaimState.CONFIRMED : ClaimState.HELD;
    return claim.with(
        made,
        expires,
        expires == 0 ? origin.createdAt : 0,
        imported != null && made == ClaimState.CANCELLED ? imported.at : 0,
        imported == null ? 0 : imported.partRefunded);
  }

  /** Returns the units that it counts for under a limit that it is charged to. */
  long counted(Limit limit) {
    ClaimRecord claim = state.claim;
    if (claim == null) {
      return state.entry != null && state.entry.waiting() ? state.entry.quantity() : 0;
    }
    boolean neverTakenUp = claim.entrySeq() != 0 && claim.confirmedMillis() == 0;
    return limit.refill() || neverTakenUp ? claim.units() : claim.quantity();
  }

  void set(ClaimRecord claim, List<Charge> charges) {
    long expires = requireNonNull(state.claim).expiresMillis();
    boolean firstExtension = state.firstExpiry == 0 && claim.expiresMillis() != expires;
    state = new State(claim, null, charges, firstExtension ? expires : state.firstExpiry);
  }

  void set(EntryRecord entry) {
    state = new State(null, entry, state.charges, 0);
  }
}
