/**
 * The operator's console: sign-in, pages and forms. Its templates are in {@code src/main/jte} and
 * compile into this package. It may use the library's public API and the server's shared parts.
 */
@NullMarked
package dev.doorbuster.server.console;

import org.jspecify.annotations.NullMarked;
