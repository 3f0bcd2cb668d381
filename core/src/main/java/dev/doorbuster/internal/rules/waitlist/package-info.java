/** Waiting lists, and the raffles that shuffle them. They grant through {@code stock}. */
@NullMarked
package dev.doorbuster.internal.rules.waitlist;

import org.jspecify.annotations.NullMarked;
