/**
 * Real servers for tests, benchmarks and drills: on loopback, in temporary folders, and gone when
 * the JVM is. Uses the JDK, the JDBC drivers and {@code scripts/find-server}, and nothing of the
 * product, whose server it starts by name.
 */
@NullMarked
package dev.doorbuster.testkit;

import org.jspecify.annotations.NullMarked;
