/**
 * The JSON of the API, for the server and the client: strict reading, and writing of the library's
 * records. Knows nothing of HTTP.
 */
@NullMarked
package dev.doorbuster.internal.json;

import org.jspecify.annotations.NullMarked;
