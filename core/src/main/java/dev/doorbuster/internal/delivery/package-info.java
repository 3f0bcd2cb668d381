/**
 * Delivers events to named subscriptions. It owns the subscription and cursor tables, and only
 * reads the others: it takes no campaign's lock, so no receiver can slow a sale.
 */
@NullMarked
package dev.doorbuster.internal.delivery;

import org.jspecify.annotations.NullMarked;
