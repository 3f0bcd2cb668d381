/**
 * Keys and the log. Their tables belong to the whole ledger, and no campaign's commit uses them.
 */
@NullMarked
package dev.doorbuster.internal.access;

import org.jspecify.annotations.NullMarked;
