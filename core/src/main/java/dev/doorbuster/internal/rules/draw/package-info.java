/** Prize draws: chances, odds and prizes. They grant through {@code stock}. */
@NullMarked
package dev.doorbuster.internal.rules.draw;

import org.jspecify.annotations.NullMarked;
