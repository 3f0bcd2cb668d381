/** The benchmark command and its options. May use the packages below it. */
@NullMarked
package dev.doorbuster.bench;

import org.jspecify.annotations.NullMarked;
