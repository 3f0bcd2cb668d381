/** The scenarios. They drive Doorbuster through its public API and its HTTP routes. */
@NullMarked
package dev.doorbuster.bench.scenario;

import org.jspecify.annotations.NullMarked;
