/** The server's entry point. Everything below it uses only the library's public API. */
@NullMarked
package dev.doorbuster.server;

import org.jspecify.annotations.NullMarked;
