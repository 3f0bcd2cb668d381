/**
 * Doorbuster's API over HTTP. Start at {@link dev.doorbuster.client.DoorbusterClient}.
 *
 * <p>The {@code Remote} classes turn each method into a {@code Call}. {@code Transport} repeats it
 * until it is decided, {@code Nodes} sends each try, and {@code Records} reads the answer.
 */
@NullMarked
package dev.doorbuster.client;

import org.jspecify.annotations.NullMarked;
