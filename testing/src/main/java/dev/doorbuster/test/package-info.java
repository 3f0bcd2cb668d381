/** A Doorbuster for your own tests. Start at {@link dev.doorbuster.test.TestDoorbuster}. */
@NullMarked
package dev.doorbuster.test;

import org.jspecify.annotations.NullMarked;
