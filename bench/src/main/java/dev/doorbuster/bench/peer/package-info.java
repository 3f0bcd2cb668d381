/** What Doorbuster is measured against, each written as well as its design allows. */
@NullMarked
package dev.doorbuster.bench.peer;

import org.jspecify.annotations.NullMarked;
