/**
 * What a node keeps in memory of a waiting room, so that the crowd costs no I/O. It never admits.
 */
@NullMarked
package dev.doorbuster.internal.room;

import org.jspecify.annotations.NullMarked;
