/** Copies a finished campaign out of the database, through the library's public API. */
@NullMarked
package dev.doorbuster.drill.ledger;

import org.jspecify.annotations.NullMarked;
