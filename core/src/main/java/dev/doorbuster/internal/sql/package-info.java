/**
 * Talks to the four databases: dialects, borrowed connections, deadlines and migrations. It knows
 * nothing of campaigns, except that tables are keyed by {@code campaign_no} first.
 */
@NullMarked
package dev.doorbuster.internal.sql;

import org.jspecify.annotations.NullMarked;
