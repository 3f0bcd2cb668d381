/** Has the JVM compile the hot path before a crowd comes. It uses the public API alone. */
@NullMarked
package dev.doorbuster.internal.rehearsal;

import org.jspecify.annotations.NullMarked;
