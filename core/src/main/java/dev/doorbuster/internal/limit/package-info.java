/**
 * Owns rate limiting: the algorithms in process, and batches for their twins in Lua. It may use
 * Redis, and knows nothing of SQL or campaigns.
 */
@NullMarked
package dev.doorbuster.internal.limit;

import org.jspecify.annotations.NullMarked;
