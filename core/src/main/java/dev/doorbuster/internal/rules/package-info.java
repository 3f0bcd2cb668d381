/**
 * Decides. The rules work on a {@link dev.doorbuster.internal.rules.WorkingSet} that holds what one
 * transaction has read, and the time: they do no I/O and read no clock. They use only the model.
 */
@NullMarked
package dev.doorbuster.internal.rules;

import org.jspecify.annotations.NullMarked;
