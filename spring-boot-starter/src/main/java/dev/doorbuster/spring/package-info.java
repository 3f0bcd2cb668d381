/**
 * Wires Doorbuster into Spring Boot 3.5 and 4. It decides nothing itself, and uses only the
 * library's public API.
 *
 * <p>One jar serves both versions of Boot, so classes that moved between them are named in strings
 * or kept behind a condition.
 */
@NullMarked
package dev.doorbuster.spring;

import org.jspecify.annotations.NullMarked;
