/**
 * Delivers events to named subscriptions, by calling a handler or by being pulled. It owns the
 * subscription and cursor tables, and only reads the others: it takes no campaign's lock, so no
 * receiver can slow a sale.
 */
@NullMarked
package dev.doorbuster.internal.delivery;

import org.jspecify.annotations.NullMarked;
