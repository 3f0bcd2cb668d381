package dev.doorbuster.access;

/** What a key may do. Each role can do all that the ones before it can. */
public enum KeyRole {
  /** Reads. */
  VIEWER,
  /** Also cancels, refunds, extends and gives chances. */
  SUPPORT,
  /** Also claims, draws, confirms and uses rate limits: the shop's back end. */
  APP,
  /** Does everything. */
  ADMIN
}
