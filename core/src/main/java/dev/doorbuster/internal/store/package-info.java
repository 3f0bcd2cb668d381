/**
 * What the tables hold, and the statements that read and write it. It decides nothing and has no
 * threads.
 */
@NullMarked
package dev.doorbuster.internal.store;

import org.jspecify.annotations.NullMarked;
