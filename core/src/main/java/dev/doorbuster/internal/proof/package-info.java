/**
 * Writes a wheel's or a raffle's proof from the event feed, and replays one. The replay shares no
 * code with the engine's rules, so that a mistake in either shows as a difference between them.
 */
@NullMarked
package dev.doorbuster.internal.proof;

import org.jspecify.annotations.NullMarked;
