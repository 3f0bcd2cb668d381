package dev.doorbuster.internal.model;

import dev.doorbuster.EventFilter;
import java.util.List;

/** A subscription, and the events that it wants. */
public record Recipient(String name, EventFilter filter) {
  public boolean follows(Snapshot campaign) {
    List<String> named = filter.campaigns();
    return named == null ? !campaign.settings().test() : named.contains(campaign.id());
  }
}
