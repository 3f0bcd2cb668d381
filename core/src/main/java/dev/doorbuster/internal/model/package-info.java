/** The records that every part shares, and the checks on input. Uses only the public API. */
@NullMarked
package dev.doorbuster.internal.model;

import org.jspecify.annotations.NullMarked;
