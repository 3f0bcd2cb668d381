/**
 * Items whose units are codes. Such an item's stock is its number of codes, so the rules of {@code
 * stock} decide by counts as for any item, and {@code Handout} then gives each confirmed unit the
 * next code. No row or event holds a code: only answers are given them.
 */
@NullMarked
package dev.doorbuster.internal.rules.codes;

import org.jspecify.annotations.NullMarked;
