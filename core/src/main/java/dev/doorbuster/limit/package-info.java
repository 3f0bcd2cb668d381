/**
 * Rate limits, with or without Redis and with no need of SQL. Start at {@link
 * dev.doorbuster.limit.RateLimits}.
 */
@NullMarked
package dev.doorbuster.limit;

import org.jspecify.annotations.NullMarked;
