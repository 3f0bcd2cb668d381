/**
 * GateScriptCall through Redis: rate limits, and about as many requests as there are units. It
 * decides nothing.
 */
@NullMarked
package dev.doorbuster.internal.gate;

import org.jspecify.annotations.NullMarked;
