/** A crowd that calls a node over HTTP, and the report on what it got. */
@NullMarked
package dev.doorbuster.server.demo;

import org.jspecify.annotations.NullMarked;
