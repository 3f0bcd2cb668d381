/**
 * What a node does when the database moves and loses commits.
 *
 * <ol>
 *   <li>{@code CommitBuffer} keeps the node's recent write sets, and the positions that it has
 *       seen.
 *   <li>{@code HistoryCheck} compares every read of a campaign with those positions.
 *   <li>{@code RollCall} holds writes back until every node has reported.
 *   <li>{@code HandIn} deposits in the ledger what that lacks, as a part of the report.
 *   <li>{@code Repair} puts the deposits back, or else writes a gap into the campaign.
 * </ol>
 *
 * <p>A suspicion costs only a delay. Whatever lasts is decided under the campaign's lock.
 */
@NullMarked
package dev.doorbuster.internal.recovery;

import org.jspecify.annotations.NullMarked;
