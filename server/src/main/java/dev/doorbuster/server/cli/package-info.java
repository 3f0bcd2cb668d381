/** The commands, their messages and their exit statuses. */
@NullMarked
package dev.doorbuster.server.cli;

import org.jspecify.annotations.NullMarked;
