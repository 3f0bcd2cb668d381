package dev.doorbuster.internal.report;

import dev.doorbuster.Release;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Releases;
import dev.doorbuster.internal.model.Snapshot;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A release writes nothing, so what it put on sale between two commits has to be worked out. */
final class PacedStock {
  private record Paced(long perPeriod, long all) {
    long releasedBy(long periods) {
      return periods > all / perPeriod ? all : periods * perPeriod;
    }
  }

  /** Items that keep the same times share the work of counting periods. */
  private final Map<Release, List<Paced>> byTimes = new HashMap<>();

  private final ZoneId zone;

  PacedStock(Snapshot campaign) {
    this.zone = campaign.settings().timeZone();
    campaign.items().present().forEach(this::add);
  }

  private void add(ItemState item) {
    Release release = item.spec().release();
    if (release != null) {
      byTimes
          .computeIfAbsent(
              new Release(release.from(), release.every(), 1, false), unused -> new ArrayList<>())
          .add(new Paced(release.units(), item.spec().stock() + item.counts().writtenOff()));
    }
  }

  /** Returns the units that came after one time, up to another. */
  long released(long afterMillis, long upToMillis) {
    if (afterMillis >= upToMillis) {
      return 0;
    }
    long units = 0;
    for (Map.Entry<Release, List<Paced>> same : byTimes.entrySet()) {
      long before = Releases.begun(same.getKey(), zone, afterMillis);
      long after = Releases.begun(same.getKey(), zone, upToMillis);
      if (before != after) {
        for (Paced item : same.getValue()) {
          units += item.releasedBy(after) - item.releasedBy(before);
        }
      }
    }
    return units;
  }
}
