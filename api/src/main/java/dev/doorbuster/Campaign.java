package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A campaign as it stood at one moment. */
public interface Campaign {
  /** Returns the id. */
  String id();

  /** Returns the settings. */
  Settings settings();

  /**
   * Returns the number that edits of settings and items raise, and sales do not. It starts at 1.
   */
  long revision();

  /** Returns the sequence number of the last change. */
  long version();

  /** Returns the state. */
  CampaignState state();

  /** Returns the items, in the order in which they were added. */
  List<Item> items();

  /** Returns when it was created. */
  Instant createdAt();

  /** Returns how many draws were made, won or lost. */
  long draws();

  /** Returns the SHA-256 of a draw's or a raffle's seed, in hex; else null. */
  @Nullable String commitment();

  /** Returns the seed, in hex, once a draw has ended or a raffle is drawn; else null. */
  @Nullable String seed();

  /** Returns the hash of a raffle's entries, in hex, from its close on; else null. */
  @Nullable String entriesHash();

  /** Returns a raffle's public value, which may be empty, once it is drawn; else null. */
  @Nullable String randomness();

  /**
   * Tells whether the database has lost commits of it, or was restored, and no person has resumed
   * it since. Until then it sells nothing, and no hold expires.
   */
  boolean lostCommits();

  /**
   * Returns the items that are closed, since lost commits may have shown their next codes. The
   * campaign in an event has none.
   */
  List<String> codesInDoubt();
}
