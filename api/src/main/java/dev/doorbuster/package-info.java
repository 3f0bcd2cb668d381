/**
 * Flash sales and prize draws. Start at {@code Doorbuster} or {@code DoorbusterClient}.
 *
 * <p>This package and {@code dev.doorbuster.limit} are the public API. Its interfaces are for
 * calling, not for implementing, unless they say so: they may gain methods.
 */
@NullMarked
package dev.doorbuster;

import org.jspecify.annotations.NullMarked;
