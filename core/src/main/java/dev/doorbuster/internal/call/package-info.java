/** A command on its way through view, gate and ledger, and the caller who waits for it. */
@NullMarked
package dev.doorbuster.internal.call;

import org.jspecify.annotations.NullMarked;
