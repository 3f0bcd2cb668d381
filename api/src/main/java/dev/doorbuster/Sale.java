package dev.doorbuster;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** A flash sale. Each {@code Async} method is like its namesake, without blocking. */
public interface Sale extends CampaignHandle {
  /** Asks for units. A grant is durable, and the same key again gets the same claim. */
  ClaimResult claim(ClaimRequest request);

  /** Like {@link #claim}, without blocking. What that would throw fails the stage. */
  CompletionStage<ClaimResult> claimAsync(ClaimRequest request);

  /** Asks for several items, all or none. Baskets, claims and entries share a user's keys. */
  BasketResult claimBasket(BasketRequest request);

  /** See {@link #claimBasket}. */
  CompletionStage<BasketResult> claimBasketAsync(BasketRequest request);

  /** Changes a held basket, all or none, once for the key. Its hold stays as long as it was. */
  BasketResult changeBasket(BasketChange change);

  /** See {@link #changeBasket}. */
  CompletionStage<BasketResult> changeBasketAsync(BasketChange change);

  /** Looks up one basket. */
  Optional<Basket> findBasket(String basket);

  /** Confirms the basket whose id the request has: all the lines that were not cancelled. */
  BasketResult confirmBasket(ConfirmRequest request);

  /** See {@link #confirmBasket}. */
  CompletionStage<BasketResult> confirmBasketAsync(ConfirmRequest request);

  /** Cancels all the lines of the basket whose id the request has. */
  BasketResult cancelBasket(CancelRequest request);

  /** See {@link #cancelBasket}. */
  CompletionStage<BasketResult> cancelBasketAsync(CancelRequest request);

  /** Like {@link #extend}, by a basket's id. */
  BasketResult extendBasket(String basket, Duration hold, Note note);

  /** See {@link #extendBasket}. */
  CompletionStage<BasketResult> extendBasketAsync(String basket, Duration hold, Note note);

  /**
   * Adds claims from before Doorbuster, up to a million. They count toward limits and are never
   * refused by one. The rows are read twice: if one is bad or would pass the stock, nothing is
   * written. It takes as long as they are many, and one that is cut off says how far it got, and
   * can be made again.
   */
  ImportCounts importClaims(Iterable<ImportedClaim> rows, Note note);

  /** Returns or throws what {@link #importClaims} would now, and changes nothing. */
  ImportCounts checkClaims(Iterable<ImportedClaim> rows);

  /** Joins the line for up to 10 units of an item. */
  default EntryResult enter(ClaimRequest request) {
    return enter(request, 1);
  }

  /** Joins a raffle that has not closed, with from 1 to 100 tickets. */
  EntryResult enter(ClaimRequest request, long weight);

  /** See {@link #enter(ClaimRequest, long)}. */
  CompletionStage<EntryResult> enterAsync(ClaimRequest request, long weight);

  /** Looks up one entry, with its position. */
  Optional<Entry> findEntry(String entry);

  /** Lists entries, oldest first. */
  Page<Entry> entries(Query query);

  /** Takes a waiting entry out of the line. One that has had its turn is {@code in_use}. */
  Saved<Entry> withdraw(String entry, Note note);

  /** Draws the raffle with the public value from its source, once, after its close. */
  Saved<Campaign> drawRaffle(String randomness, Note note);

  /** Writes a raffle's proof, from its draw on, as {@link Lottery#writeProof} writes a wheel's. */
  void writeRaffleProof(OutputStream out) throws IOException;
}
