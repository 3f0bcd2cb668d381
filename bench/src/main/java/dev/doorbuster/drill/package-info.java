/** The fault drills behind {@code bench/drill}: the command line, the rounds and their totals. */
@NullMarked
package dev.doorbuster.drill;

import org.jspecify.annotations.NullMarked;
