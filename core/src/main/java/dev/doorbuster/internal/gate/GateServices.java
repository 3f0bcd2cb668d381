package dev.doorbuster.internal.gate;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.limit.LocalCounters;
import dev.doorbuster.internal.limit.RefusedKeys;
import dev.doorbuster.internal.redis.RedisLink;
import io.micrometer.core.instrument.DistributionSummary;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** What the gates of one node share. */
public record GateServices(
    @Nullable RedisLink link,
    String ledgerId,
    Ticker ticker,
    ScheduledExecutorService timer,
    DistributionSummary batchSizes,
    LocalCounters localCounters,
    RefusedKeys refusedKeys) {}
