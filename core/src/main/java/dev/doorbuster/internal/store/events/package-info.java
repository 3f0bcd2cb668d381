/**
 * How events are stored, which no other package knows. They share a campaign's sequence over three
 * tables: a claim, a draw or an entry is the event of its own making; its later changes are in
 * {@code RowChangeTable}; all else is in {@code ChangeTable}.
 */
@NullMarked
package dev.doorbuster.internal.store.events;

import org.jspecify.annotations.NullMarked;
