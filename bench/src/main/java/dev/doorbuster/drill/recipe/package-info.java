/** The usual recipes and Doorbuster, each put through the schedule that breaks the recipe. */
@NullMarked
package dev.doorbuster.drill.recipe;

import org.jspecify.annotations.NullMarked;
