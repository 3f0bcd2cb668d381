/**
 * The tables of campaigns, and the statements that read and write them. It decides nothing and has
 * no threads. {@code Tables} lists what a transaction goes through.
 */
@NullMarked
package dev.doorbuster.internal.store;

import org.jspecify.annotations.NullMarked;
