/**
 * Spreadsheets: items and claims in, claims and entries out. Uses the library's public API, Commons
 * CSV, juniversalchardet and fastexcel, and knows nothing of HTTP or the command line.
 *
 * <p>An import has three layers. {@code SheetFile} cuts bytes into rows, {@code Table} and {@code
 * Fields} find the columns and read their values, and a {@code FileReading} says what they mean.
 * What is not understood and could change the result is a {@code Question}, and stops the import.
 */
@NullMarked
package dev.doorbuster.server.sheet;

import org.jspecify.annotations.NullMarked;
