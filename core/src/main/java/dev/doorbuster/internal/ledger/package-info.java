/** Group commit: each campaign's queue, the threads that serve the queues, and one transaction. */
@NullMarked
package dev.doorbuster.internal.ledger;

import org.jspecify.annotations.NullMarked;
