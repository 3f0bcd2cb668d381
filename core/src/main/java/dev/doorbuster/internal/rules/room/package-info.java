/**
 * The waiting room: signed tickets, the cursor that calls them, and the passes that they earn.
 * {@code Admission} and {@code Places} keep the promises. {@code Line} only estimates.
 */
@NullMarked
package dev.doorbuster.internal.rules.room;

import org.jspecify.annotations.NullMarked;
