/** Granting units, the limits on them, and what becomes of claims. It uses no other feature. */
@NullMarked
package dev.doorbuster.internal.rules.stock;

import org.jspecify.annotations.NullMarked;
