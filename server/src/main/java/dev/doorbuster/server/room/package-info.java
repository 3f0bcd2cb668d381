/** The waiting room's public port: its three routes, and the page that visitors see. */
@NullMarked
package dev.doorbuster.server.room;

import org.jspecify.annotations.NullMarked;
