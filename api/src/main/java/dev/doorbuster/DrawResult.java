package dev.doorbuster;

/** The answer to a draw. */
public sealed interface DrawResult permits Drawn, Refused {}
