package dev.doorbuster;

/** In what capacity a change was made, as its event records. */
public enum Role {
  /** An operator. */
  ADMIN,
  /** The shop's back end; the default in the library. */
  APP,
  /** The engine, when a hold or a campaign runs out. */
  SYSTEM
}
