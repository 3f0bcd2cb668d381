package dev.doorbuster.internal.rules;

/**
 * A limit's counter that a row is counted in, so that its units leave the one that they entered.
 */
public record Charge(long scope, long period) {}
