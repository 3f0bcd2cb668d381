/**
 * Decides, with no I/O and no clock. This package has what all rules share, and each feature has a
 * package below it.
 *
 * <p>A {@code Command} declares its {@code Needs}, which the ledger reads into {@code Loaded}. It
 * then changes a {@code Draft}, whose {@code Journal} records the events. The ledger writes the
 * {@code Diff}.
 */
@NullMarked
package dev.doorbuster.internal.rules;

import org.jspecify.annotations.NullMarked;
