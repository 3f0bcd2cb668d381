/** Keys for people and programs, and the log of what was done outside any campaign. */
@NullMarked
package dev.doorbuster.access;

import org.jspecify.annotations.NullMarked;
