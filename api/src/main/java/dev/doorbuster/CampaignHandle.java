package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;

/**
 * What sales and draws have in common: a prize is an item, and a win is a claim.
 *
 * <p>A change that cannot be made throws a {@link DoorbusterException} with the code.
 */
public interface CampaignHandle {
  /** Returns the campaign's id. */
  String id();

  /** Reads the campaign, fresh from the ledger. */
  Campaign get();

  /** Returns state and counts for a storefront, from this node's view: at most a second old. */
  Availability availability();

  /** Like {@link #availability()}, without blocking. */
  CompletionStage<Availability> availabilityAsync();

  /** Changes the current settings. The function runs again if another edit gets in first. */
  default Campaign edit(UnaryOperator<Settings> change, Note note) {
    return edit(EditRequest.of(change).withNote(note));
  }

  /** Changes the settings, or throws {@code stale} if that revision is not the current one. */
  default Campaign edit(long revision, UnaryOperator<Settings> change, Note note) {
    return edit(EditRequest.of(change).withRevision(revision).withNote(note));
  }

  /** Changes the settings, with options. */
  Campaign edit(EditRequest request);

  /**
   * Adds items, all or none, and returns them as they stand. One that equals an existing item
   * changes nothing (a repeat, if all do); one that differs from it is {@code already_exists}.
   */
  Saved<List<Item>> addItems(List<ItemSpec> items, Note note);

  /** Throws what {@link #addItems} would throw now, and changes nothing. */
  void checkItems(List<ItemSpec> items);

  /** Changes an item. Its id and stock must be left as they are. */
  Item editItem(String item, UnaryOperator<ItemSpec> change, Note note);

  /** Removes an item that never had a claim or an entry, and is no fallback or guarantee. */
  void removeItem(String item, Note note);

  /** Changes an item's stock, never to below what is held and sold. */
  Saved<Adjustment> adjust(AdjustmentRequest request);

  /** Changes the stock of many items, all or none, and answers for each line in order. */
  Saved<List<StockLevel>> adjustAll(StockRequest request);

  /**
   * Puts up to a million codes on sale, all or none, once for the key. Those that the campaign has
   * already are passed over. The codes are read twice, and it takes as long as they are many.
   */
  Saved<CodeCounts> addCodes(String item, Iterable<String> codes, String key, Note note);

  /**
   * Takes back those of up to 10,000 codes that are unused, as far as no hold needs them, and
   * returns them. It does so once for the key.
   */
  Saved<List<String>> withdrawCodes(String item, List<String> codes, String key, Note note);

  /**
   * Like {@link #withdrawCodes(String, List, String, Note)}, for the codes that are next in turn.
   */
  Saved<List<String>> withdrawCodes(String item, long count, String key, Note note);

  /** Pauses. No grant is sequenced after it. Pausing twice changes nothing. */
  Campaign pause(Note note);

  /** Undoes a pause. */
  Campaign resume(Note note);

  /**
   * Ends the campaign for good. Open holds can still be confirmed. While a raffle has closed and is
   * not drawn, it throws {@code in_use}.
   */
  Campaign end(Note note);

  /** Like {@link #end}, but also gives up such a raffle: it can never be drawn or proved. */
  Campaign abandon(Note note);

  /** Erases an ended campaign with no open holds or undelivered events. Its id stays taken. */
  void delete();

  /** Confirms a held claim. */
  default ClaimResult confirm(String claim) {
    return confirm(ConfirmRequest.of(claim));
  }

  /** Confirms a claim, with options. */
  ClaimResult confirm(ConfirmRequest request);

  /** Like {@link #confirm(ConfirmRequest)}, without blocking. */
  CompletionStage<ClaimResult> confirmAsync(ConfirmRequest request);

  /** Cancels a held or expired claim. */
  default CancelResult cancel(String claim) {
    return cancel(CancelRequest.of(claim));
  }

  /** Cancels a claim, with options. */
  CancelResult cancel(CancelRequest request);

  /** Like {@link #cancel(CancelRequest)}, without blocking. */
  CompletionStage<CancelResult> cancelAsync(CancelRequest request);

  /**
   * Makes a hold last at least so long from now, up to {@link Settings#holdMax}. On a basket's
   * line, it extends them all.
   */
  ClaimResult extend(String claim, Duration hold, Note note);

  /** Like {@link #extend}, without blocking. */
  CompletionStage<ClaimResult> extendAsync(String claim, Duration hold, Note note);

  /** Refunds units of a confirmed claim, once for the claim and key. The last unit cancels it. */
  RefundResult refund(String claim, Refund refund, String key, Note note);

  /** Like {@link #refund}, without blocking. */
  CompletionStage<RefundResult> refundAsync(String claim, Refund refund, String key, Note note);

  /** Looks up one claim. */
  Optional<Claim> findClaim(String claim);

  /** Lists claims, oldest first. Each appears once, also while the campaign runs. */
  Page<Claim> claims(Query query);

  /** Returns up to {@code limit} (at most 1,000) events after a sequence number, without gaps. */
  List<Event> events(long after, int limit);

  /**
   * Reports how the campaign has gone, with one page of its items. The first report of a campaign
   * that 0.2.0 or earlier began reads all its events.
   */
  Report report(Query query);

  /**
   * Returns the timeline between two times, as far as the campaign has come. It is by the second
   * for up to ten minutes, and else by the minute, the hour, the day or 30 days.
   */
  List<Report.Point> timeline(Instant from, Instant to);

  /** Recounts the ledger from its claims. Takes as long as the campaign is large. */
  Audit audit();

  /** Returns how the waiting room stands, or throws {@code not_found} if there is none. */
  RoomStatus roomStatus();

  /** Returns the key of the waiting room's passes, or throws {@code not_found} if there is none. */
  RoomKey roomKey();

  /**
   * Makes the claims and entries again that the nodes kept from commits that were lost for good,
   * and repeats their lost confirmations and cancellations. They get new ids, and keep their users
   * and keys. It can be repeated, and takes longer with more rows.
   */
  Reinstated reinstate(Note note);
}
