/**
 * What a node does when the database moves and loses commits.
 *
 * <ol>
 *   <li>{@code HistoryCheck} holds every read of a campaign to what the node has seen of it before.
 *   <li>{@code RollCall} holds writes back until every node has had the time to look.
 *   <li>{@code CommitBuffer} keeps the node's recent write sets.
 *   <li>{@code Repair} puts them back through the ledger, or else pauses the campaign.
 * </ol>
 *
 * <p>A suspicion costs only a delay. Whatever lasts is decided under the campaign's lock.
 */
@NullMarked
package dev.doorbuster.internal.recovery;

import org.jspecify.annotations.NullMarked;
