/**
 * The JSON of the API: strict reading, and writing of the library's records. Knows nothing of HTTP.
 */
@NullMarked
package dev.doorbuster.internal.json;

import org.jspecify.annotations.NullMarked;
