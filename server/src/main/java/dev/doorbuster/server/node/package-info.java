/** Puts a node together from its options: pool, engine, tokens, metrics, routes and console. */
@NullMarked
package dev.doorbuster.server.node;

import org.jspecify.annotations.NullMarked;
