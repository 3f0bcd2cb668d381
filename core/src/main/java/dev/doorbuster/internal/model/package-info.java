/** The records that every part shares. Uses only the public API. */
@NullMarked
package dev.doorbuster.internal.model;

import org.jspecify.annotations.NullMarked;
