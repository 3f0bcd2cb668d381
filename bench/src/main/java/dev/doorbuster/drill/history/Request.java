package dev.doorbuster.drill.history;

/**
 * What a caller asked for. Fields that do not apply are empty.
 *
 * @param target the campaign, or the rate-limit policy
 * @param key unique in the history. It is sent as the idempotency key or as the reason, so every
 *     change in the ledger names the request that caused it
 * @param amount the quantity claimed, or the change of stock
 */
public record Request(
    Op op, String target, String key, String user, String item, long amount, String claim) {

  public enum Op {
    CLAIM,
    DRAW,
    CONFIRM,
    CONFIRM_LATE,
    CANCEL,
    REFUND,
    ADJUST,
    PAUSE,
    RESUME,
    ACQUIRE
  }

  public static Request claim(String campaign, String key, String user, String item, long units) {
    return new Request(Op.CLAIM, campaign, key, user, item, units, "");
  }

  public static Request draw(String campaign, String key, String user) {
    return new Request(Op.DRAW, campaign, key, user, "", 0, "");
  }

  /** Confirms or cancels a claim. */
  public static Request settle(Op op, String campaign, String key, String claim) {
    return new Request(op, campaign, key, "", "", 0, claim);
  }

  public static Request adjust(String campaign, String key, String item, long delta) {
    return new Request(Op.ADJUST, campaign, key, "", item, delta, "");
  }

  /** Pauses, resumes or acquires. */
  public static Request of(Op op, String target, String key) {
    return new Request(op, target, key, "", "", 0, "");
  }
}
