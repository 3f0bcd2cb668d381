package dev.doorbuster;

/** The answer to an entry. */
public sealed interface EntryResult permits Entered, Refused {}
