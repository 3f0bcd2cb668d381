package dev.doorbuster.drill.history;

import org.jspecify.annotations.Nullable;

/**
 * One entry in a campaign's sequence.
 *
 * @param key the key of the request that caused it; empty if none did, as with an expiry
 * @param item with {@code delta}, a change of stock
 */
public record Change(
    long seq,
    String type,
    long atMicros,
    String key,
    @Nullable Grant claim,
    @Nullable Spin draw,
    String item,
    long delta) {}
