/** The routes, each a translation between JSON and one call of the library. */
@NullMarked
package dev.doorbuster.server.api;

import org.jspecify.annotations.NullMarked;
