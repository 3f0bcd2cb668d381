/** The callers of a drill: shoppers, an operator and the last crowd, all over HTTP. */
@NullMarked
package dev.doorbuster.drill.load;

import org.jspecify.annotations.NullMarked;
