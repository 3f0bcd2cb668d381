package dev.doorbuster;

/** The answer to a claim or a confirmation. */
public sealed interface ClaimResult permits Granted, Refused {}
