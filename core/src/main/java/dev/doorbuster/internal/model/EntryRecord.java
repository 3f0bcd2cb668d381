package dev.doorbuster.internal.model;

import dev.doorbuster.Claim;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry. What is stored never says lapsed, and has no claim, position or ticket.
 *
 * @param claimSeq the sequence number of the claim that it was served with, or 0
 */
public record EntryRecord(
    String campaign,
    long seq,
    String user,
    String key,
    @Nullable String reference,
    int itemNo,
    String item,
    int quantity,
    int weight,
    Instant createdAt,
    EntryState state,
    long claimSeq,
    @Nullable Claim claim,
    @Nullable Long position,
    @Nullable String ticket)
    implements Entry {
  @Override
  public String id() {
    return RowIds.of(RowIds.ENTRY, seq, campaign, user, key);
  }

  public boolean waiting() {
    return state == EntryState.WAITING;
  }

  public EntryRecord with(EntryState changed, long servedWith) {
    return new EntryRecord(
        campaign,
        seq,
        user,
        key,
        reference,
        itemNo,
        item,
        quantity,
        weight,
        createdAt,
        changed,
        servedWith,
        null,
        null,
        null);
  }

  /** Returns the entry as callers see it. */
  public EntryRecord shown(
      boolean lapsed, @Nullable Claim claim, @Nullable Long position, @Nullable String ticket) {
    EntryState shown = waiting() && lapsed ? EntryState.LAPSED : state;
    return new EntryRecord(
        campaign, seq, user, key, reference, itemNo, item, quantity, weight, createdAt, shown,
        claimSeq, claim, position, ticket);
  }
}
