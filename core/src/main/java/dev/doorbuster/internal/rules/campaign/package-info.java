/**
 * A campaign's life and the edits of its settings and items. It stands on the other features, and
 * {@code Features} lists what they bring.
 */
@NullMarked
package dev.doorbuster.internal.rules.campaign;

import org.jspecify.annotations.NullMarked;
