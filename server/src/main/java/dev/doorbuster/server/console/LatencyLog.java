package dev.doorbuster.server.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Traffic;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;

/** This node's latency, second by second, for the campaigns that someone watches. */
final class LatencyLog {
  private static final int SECONDS_KEPT = 120;
  private static final int CAMPAIGNS_MAX = 64;

  private final Cache<String, Series> watched =
      Caffeine.newBuilder()
          .maximumSize(CAMPAIGNS_MAX)
          .expireAfterAccess(Duration.ofMinutes(10))
          .build();

  /** Returns the samples so far, and keeps sampling for some minutes. */
  JsonArray watch(LocalCampaign campaign) {
    return watched.get(campaign.id(), id -> new Series(campaign)).samples();
  }

  /** Takes a sample of each. It does no I/O, and is meant to run once a second. */
  void sample() {
    watched.asMap().values().forEach(Series::sample);
  }

  private static final class Series {
    private final LocalCampaign campaign;
    private final Deque<JsonObject> samples = new ArrayDeque<>();
    private Traffic last;

    Series(LocalCampaign campaign) {
      this.campaign = campaign;
      this.last = campaign.traffic();
    }

    synchronized JsonArray samples() {
      return new JsonArray(new ArrayList<>(samples));
    }

    synchronized void sample() {
      Traffic now = campaign.traffic();
      Traffic recent = now.since(last);
      last = now;
      JsonObject sample = JsonObject.of("at", System.currentTimeMillis() / 1e3);
      if (recent.outcomes().values().stream().anyMatch(count -> count > 0)) {
        sample.put("p50", recent.latency(0.5).toNanos() / 1e6);
        sample.put("p99", recent.latency(0.99).toNanos() / 1e6);
      }
      samples.addLast(sample);
      if (samples.size() > SECONDS_KEPT) {
        samples.removeFirst();
      }
    }
  }
}
