/**
 * Holds a history to the five promises. It does no I/O and shares no code with the product: it uses
 * the {@code history} package alone.
 */
@NullMarked
package dev.doorbuster.drill.check;

import org.jspecify.annotations.NullMarked;
