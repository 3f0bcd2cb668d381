/** Turns saved results into the figures and the chart of the performance page. */
@NullMarked
package dev.doorbuster.bench.page;

import org.jspecify.annotations.NullMarked;
