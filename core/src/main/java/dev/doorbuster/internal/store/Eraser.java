package dev.doorbuster.internal.store;

import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;

/**
 * Removes a deleted campaign's rows, a bounded step at a time. Its own row stays, to keep the id.
 */
public final class Eraser {
  private static final int STEP_ROWS_MAX = 5000;

  private record Table(String name, String key) {}

  private static final List<Table> TABLES =
      List.of(
          new Table("claim", "seq"),
          new Table("claim_change", "seq"),
          new Table("change", "seq"),
          new Table("admission", "seq"),
          new Table("hold", "expires_at, seq"),
          new Table("user_item", "user_id, item_no"),
          new Table("user_row", "user_id, seq"),
          new Table("user_entry", "user_id, item_no"),
          new Table("user", "user_id"),
          new Table("counter", "scope_no, period_no, holder"),
          new Table("refund", "claim_seq, idem_key"),
          new Table("receipt", "subject, idem_key"),
          new Table("code_given", "item_no, place"),
          new Table("code", "item_no, place"),
          new Table("line", "item_no, quantity, place, seq"),
          new Table("item_past", "seq, item_no"),
          new Table("deposit", "epoch, set_id, part"),
          new Table("pulse", "epoch_second"),
          new Table("refusal", "span, epoch_second, code"),
          new Table("unmet", "item_no"),
          new Table("cursor", "name"),
          new Table("item", "item_no"));

  private Eraser() {}

  /** Takes one step under the campaign's lock, and tells whether it was the last. */
  public static boolean step(Session session, long campaignNo) throws SQLException {
    int left = STEP_ROWS_MAX;
    for (Table table : TABLES) {
      left -=
          session.update(
              session
                  .dialect()
                  .deleteSome(
                      "doorbuster_" + table.name, "campaign_no, " + table.key, campaignNo, left));
      if (left == 0) {
        return false;
      }
    }
    return true;
  }
}
