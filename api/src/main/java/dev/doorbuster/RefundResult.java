package dev.doorbuster;

/** The answer to a refund. */
public sealed interface RefundResult permits Refunded, Refused {}
