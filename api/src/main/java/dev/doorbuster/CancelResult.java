package dev.doorbuster;

/** The answer to a cancellation. */
public sealed interface CancelResult permits Cancelled, Refused {}
