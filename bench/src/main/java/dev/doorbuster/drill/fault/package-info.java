/** The servers of a round, and the faults that are done to them. */
@NullMarked
package dev.doorbuster.drill.fault;

import org.jspecify.annotations.NullMarked;
