package dev.doorbuster.access;

import java.util.Locale;

/** What an entry of the log records. Later releases may add actions. */
public enum LogAction {
  /** A key was made; the detail has its role, rights, campaigns and expiry. */
  KEY_CREATED,
  /** A key was revoked. */
  KEY_REVOKED,
  /** A rate-limit policy was made or replaced; the detail has its rules. */
  POLICY_SET,
  /** A policy was deleted. */
  POLICY_DELETED,
  /** The counters of a policy were reset for the limiter's key in the detail. */
  LIMIT_RESET,
  /** A campaign was deleted. */
  CAMPAIGN_DELETED,
  /** A campaign's claims or proof were downloaded; the detail is the format, or {@code proof}. */
  EXPORT_TAKEN,
  /** A claim's codes were shown in the console; the detail is the claim's id. */
  CODES_SHOWN,
  /** A subscription to be pulled was made or changed; the detail has its filter. */
  SUBSCRIPTION_SET,
  /** A subscription was given the receiver in the detail. */
  SUBSCRIPTION_MOVED,
  /** A subscription was removed. */
  SUBSCRIPTION_REMOVED,
  /** The key of a campaign's waiting room was read. */
  ROOM_REVEALED,
  /** The ledger was found on another server, which the detail names. */
  LEDGER_MOVED,
  /** The ledger's server was found to lack commits. */
  LEDGER_ROLLED_BACK,
  /** A person gave up on the nodes in the detail. */
  LEDGER_GIVEN_UP,
  /** A restore was declared. */
  LEDGER_RESTORED,
  /** A node put lost commits back; the detail counts them, and names campaigns. */
  COMMITS_PUT_BACK,
  /** Campaigns were left with a gap; the detail counts the changes that are known to be missing. */
  COMMITS_LOST,
  /** A server logged something that this client does not know. */
  OTHER;

  /** Returns the name used over HTTP, such as {@code key.created}. */
  public String wireName() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");
  }
}
