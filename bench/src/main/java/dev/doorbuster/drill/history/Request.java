package dev.doorbuster.drill.history;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * What a caller asked for. Fields that do not apply are empty.
 *
 * @param target the campaign, or the rate-limit policy
 * @param key unique in the history. It is sent as the idempotency key or as the reason, so every
 *     change in the ledger names the request that caused it
 * @param amount units, draws in a batch, a change of stock, a prize's rolls, or a hold's
 *     milliseconds
 * @param subject the id of the claim, basket or entry
 * @param lines a basket's units, by item: as it is made, is to be, or was paid for
 */
public record Request(
    Op op,
    String target,
    String key,
    String user,
    String item,
    long amount,
    String subject,
    Map<String, Long> lines,
    String device,
    String tier) {
  public enum Op {
    CLAIM,
    BASKET,
    ENTER,
    DRAW,
    DRAW_BATCH,
    CONFIRM,
    CONFIRM_LATE,
    CANCEL,
    REFUND,
    EXTEND,
    PART_REFUND,
    WRITE_OFF,
    CONFIRM_BASKET,
    CANCEL_BASKET,
    EXTEND_BASKET,
    CHANGE_BASKET,
    LOAD_CODES,
    WITHDRAW_CODES,
    WITHDRAW,
    ADJUST,
    SET_ODDS,
    PAUSE,
    RESUME,
    ACQUIRE
  }

  public static Request claim(String campaign, String key, String user, String item, long units) {
    return of(Op.CLAIM, campaign, key, user, item, units, "");
  }

  public static Request enter(String campaign, String key, String user, String item, long units) {
    return of(Op.ENTER, campaign, key, user, item, units, "");
  }

  public static Request basket(String campaign, String key, String user, Map<String, Long> lines) {
    return new Request(Op.BASKET, campaign, key, user, "", 0, "", lines, "", "");
  }

  public static Request draw(String campaign, String key, String user) {
    return of(Op.DRAW, campaign, key, user, "", 1, "");
  }

  public static Request draws(String campaign, String key, String user, long count) {
    return of(Op.DRAW_BATCH, campaign, key, user, "", count, "");
  }

  /** Takes a step on a claim, a basket or an entry. */
  public static Request settle(Op op, String campaign, String key, String subject) {
    return settle(op, campaign, key, subject, 0);
  }

  public static Request settle(Op op, String campaign, String key, String subject, long amount) {
    return of(op, campaign, key, "", "", amount, subject);
  }

  public static Request adjust(String campaign, String key, String item, long delta) {
    return of(Op.ADJUST, campaign, key, "", item, delta, "");
  }

  /** Changes or confirms a basket, naming its whole cart. */
  public static Request cart(
      Op op, String campaign, String key, String basket, Map<String, Long> lines) {
    return new Request(op, campaign, key, "", "", 0, basket, lines, "", "");
  }

  /** Loads or withdraws so many codes. */
  public static Request codes(Op op, String campaign, String key, String item, long count) {
    return of(op, campaign, key, "", item, count, "");
  }

  /** Returns the codes that a load brings. */
  public List<String> loads() {
    return LongStream.range(0, op == Op.LOAD_CODES ? amount : 0)
        .mapToObj(i -> key + "/" + i)
        .toList();
  }

  public static Request odds(String campaign, String key, String item, long rolls) {
    return of(Op.SET_ODDS, campaign, key, "", item, rolls, "");
  }

  /** Pauses, resumes or acquires. */
  public static Request of(Op op, String target, String key) {
    return of(op, target, key, "", "", 0, "");
  }

  private static Request of(
      Op op, String target, String key, String user, String item, long amount, String subject) {
    return new Request(op, target, key, user, item, amount, subject, Map.of(), "", "");
  }

  public Request from(String newDevice) {
    return new Request(op, target, key, user, item, amount, subject, lines, newDevice, tier);
  }

  public Request in(String newTier) {
    return new Request(op, target, key, user, item, amount, subject, lines, device, newTier);
  }

  /** Returns the units that a claim, a basket or an entry asks for, by item. */
  public Map<String, Long> wants() {
    return op == Op.BASKET ? lines : Map.of(item, amount);
  }
}
