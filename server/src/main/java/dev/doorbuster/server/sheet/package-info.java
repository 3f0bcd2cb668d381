/**
 * Spreadsheets: items and claims in, claims and entries out. Uses the library's public API, Commons
 * CSV, Tika and fastexcel, and knows nothing of HTTP or the command line.
 */
@NullMarked
package dev.doorbuster.server.sheet;

import org.jspecify.annotations.NullMarked;
