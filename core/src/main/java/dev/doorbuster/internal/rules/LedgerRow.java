package dev.doorbuster.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Limit;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.Seed;
import java.util.List;
import java.util.Map;

/** A row of the claims table. Each is its own event, and the record of its idempotency key. */
public sealed interface LedgerRow permits ClaimRow, DrawRow, EntryRow {
  /**
   * What never changes in a row, except that a changed basket may gain identities.
   *
   * @param rowKey unique among the user's rows: the key itself, unless an earlier row has that
   * @param groupSeq the first row of its basket or its batch of draws, or 0
   * @param identities hashes, by name
   */
  record Origin(
      long seq,
      String user,
      String key,
      String rowKey,
      Role role,
      long createdAt,
      long groupSeq,
      int groupSize,
      Map<String, String> identities) {

    public Origin with(Map<String, String> known) {
      return new Origin(seq, user, key, rowKey, role, createdAt, groupSeq, groupSize, known);
    }
  }

  /** Returns the row key of a further row under a key. No caller's key can be one. */
  static String furtherKey(String key, String item) {
    return "\u0001" + Seed.sha256((key + "\n" + item).getBytes(UTF_8)).substring(0, 32);
  }

  Origin origin();

  default long seq() {
    return origin().seq;
  }

  /** Returns how many sequence numbers its making takes. */
  default int seqs() {
    return 1;
  }

  default String user() {
    return origin().user;
  }

  default Holder holder() {
    return new Holder(origin().user, origin().identities);
  }

  List<Charge> charges();

  /** Returns the units that it counts for under a limit that it is charged to. */
  long counted(Limit limit);
}
