package dev.doorbuster;

import java.util.Locale;

/** Why a call was refused or failed. Later releases may add codes. */
public enum Code {
  /** The input breaks a rule; the detail names the field. */
  INVALID,
  /** There is no such campaign, item, claim or policy. */
  NOT_FOUND,
  /** The campaign was deleted. */
  GONE,
  /** The id is taken by something made from a different request. */
  ALREADY_EXISTS,
  /** The edit was made against a revision that is no longer current. */
  STALE,
  /** The campaign's start is still to come. */
  NOT_STARTED,
  /** The campaign is paused. */
  PAUSED,
  /** The campaign has ended, which is final. */
  ENDED,
  /** The user would pass the campaign's or the item's limit. */
  USER_LIMIT,
  /** The user has no chance left to draw. */
  NO_CHANCES,
  /** Fewer units are available than were asked for. */
  SOLD_OUT,
  /** The idempotency key was used before, with another request. */
  KEY_REUSED,
  /** The user is calling too often. */
  RATE_LIMITED,
  /** The hold ran out, and its units went back on sale. */
  HOLD_EXPIRED,
  /** The claim was cancelled. */
  CLAIM_CANCELLED,
  /** The claim is confirmed, so only a refund cancels it. */
  CLAIM_CONFIRMED,
  /** The stock would fall below what is held and sold. */
  BELOW_COMMITTED,
  /** The stock is not what the adjustment expected. */
  STOCK_CHANGED,
  /** This campaign's stock can be edited only while it is not open. */
  NOT_PAUSED,
  /** The campaign has not ended yet. */
  NOT_ENDED,
  /** Something still needs it, such as open holds, undelivered events or claims on an item. */
  IN_USE,
  /** Odds, prizes and time zone are fixed from the first draw on. */
  ODDS_FIXED,
  /** The call took nothing, and can be made again. */
  UNAVAILABLE,
  /** The call may have been committed: repeat it with the same key to find out. */
  OUTCOME_UNKNOWN,
  /** Only a confirmed claim can be refunded. */
  NOT_CONFIRMED,
  /** The refund is for more units than the claim has left. */
  OVER_REFUND,
  /** The user is already waiting for the item. */
  ALREADY_ENTERED,
  /** The raffle is still taking entries. */
  NOT_CLOSED,
  /** The basket is not the cart that the confirmation names. */
  BASKET_CHANGED,
  /** The campaign has a waiting room, and the request has no pass that serves this user. */
  PASS_REQUIRED,
  /** The client's key is wrong, revoked or expired. */
  UNAUTHORIZED,
  /** The client's key may not do this. */
  FORBIDDEN,
  /** A server gave a code that this client does not know. The detail names it. */
  OTHER;

  private final String wireName = name().toLowerCase(Locale.ROOT);

  /** Returns the name used over HTTP and in metrics, such as {@code sold_out}. */
  public String wireName() {
    return wireName;
  }
}
