/** Rate limits, with or without Redis and with no need of SQL. Start at {@code RateLimits}. */
@NullMarked
package dev.doorbuster.limit;

import org.jspecify.annotations.NullMarked;
