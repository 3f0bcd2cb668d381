/**
 * Owns the connection to Redis: addresses, scripts, time-outs and recovery. It is the only package
 * that uses Lettuce, and keeps to the API that Lettuce 6.6 and 7 share.
 */
@NullMarked
package dev.doorbuster.internal.redis;

import org.jspecify.annotations.NullMarked;
