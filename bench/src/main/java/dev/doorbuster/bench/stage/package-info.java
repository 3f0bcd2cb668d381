/** The servers that a run stands on, and what they spend. May use the measuring package. */
@NullMarked
package dev.doorbuster.bench.stage;

import org.jspecify.annotations.NullMarked;
