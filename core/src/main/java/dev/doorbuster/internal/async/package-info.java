/** Threads and hand-overs between them. Uses only the public API's exception. */
@NullMarked
package dev.doorbuster.internal.async;

import org.jspecify.annotations.NullMarked;
