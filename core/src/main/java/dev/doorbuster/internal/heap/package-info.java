/** How a process divides its heap. */
@NullMarked
package dev.doorbuster.internal.heap;

import org.jspecify.annotations.NullMarked;
