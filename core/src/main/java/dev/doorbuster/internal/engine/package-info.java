/** The node: it puts view, gate and ledger together behind the public interfaces. */
@NullMarked
package dev.doorbuster.internal.engine;

import org.jspecify.annotations.NullMarked;
