package dev.doorbuster.drill.history;

/** A draw, as an answer or the ledger shows it. A lost draw's prize is empty. */
public record Spin(String user, String key, long number, long roll, String prize) {}
