/**
 * What every route has in common: connections, tokens, bodies, deadlines and problems. Knows no
 * route.
 */
@NullMarked
package dev.doorbuster.server.http;

import org.jspecify.annotations.NullMarked;
