package dev.doorbuster;

/** The answer to several draws at once. */
public sealed interface DrawBatchResult permits DrawnBatch, Refused {}
