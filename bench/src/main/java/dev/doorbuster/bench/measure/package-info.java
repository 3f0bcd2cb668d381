/**
 * The method: load drivers, alternating rounds and the report. Knows nothing of what it measures.
 */
@NullMarked
package dev.doorbuster.bench.measure;

import org.jspecify.annotations.NullMarked;
