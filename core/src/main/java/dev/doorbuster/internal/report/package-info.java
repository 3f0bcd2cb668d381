/**
 * A campaign's report and timeline, and the saving of refusals. Nothing here takes a campaign's
 * lock or makes an event, and a report reads totals that were kept as the campaign ran.
 */
@NullMarked
package dev.doorbuster.internal.report;

import org.jspecify.annotations.NullMarked;
