/** The overload drill: one small node, and far more claims than it can decide. */
@NullMarked
package dev.doorbuster.drill.overload;

import org.jspecify.annotations.NullMarked;
