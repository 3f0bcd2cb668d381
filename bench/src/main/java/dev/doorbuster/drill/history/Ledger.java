package dev.doorbuster.drill.history;

import java.util.List;
import java.util.Map;

/**
 * What the database holds for one campaign after the last crowd.
 *
 * @param seed a draw's or a raffle's revealed seed, in hex; else empty
 * @param auditFindings what the product's own audit, and its check of the proof, object to
 */
public record Ledger(
    Terms terms,
    List<Change> changes,
    List<Grant> claims,
    Map<String, Counts> items,
    String seed,
    List<String> auditFindings) {

  public record Counts(long stock, long held, long sold) {}
}
