package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A campaign as it is, or as a save would leave it. */
record Outlook(Stage stage, Settings settings, Map<String, Outlook.Stock> items) {
  enum Stage {
    /** The form of a new campaign, before anything is typed. */
    BLANK,
    /** The form of a copy, with the original's settings. */
    COPY,
    RUNNING,
    PAUSED,
    ENDED
  }

  /** An item, with its units that are held or sold, and the entries that wait for it. */
  record Stock(ItemSpec spec, long taken, long waiting) {}

  static Outlook of(Campaign campaign) {
    Map<String, Stock> items = new LinkedHashMap<>();
    for (Item item : campaign.items()) {
      items.put(item.id(), new Stock(item.spec(), item.held() + item.sold(), item.waiting()));
    }
    Stage stage =
        switch (campaign.state()) {
          case SCHEDULED, OPEN -> Stage.RUNNING;
          case PAUSED -> Stage.PAUSED;
          case ENDED -> Stage.ENDED;
        };
    return new Outlook(stage, campaign.settings(), items);
  }

  Outlook with(Stage changed) {
    return new Outlook(changed, settings, items);
  }

  Outlook with(Settings changed) {
    return new Outlook(stage, changed, items);
  }

  /** Adds these items, or puts them in the place of those with their ids. */
  Outlook with(List<ItemSpec> specs) {
    Map<String, Stock> changed = new LinkedHashMap<>(items);
    for (ItemSpec spec : specs) {
      changed.merge(
          spec.id(),
          new Stock(spec, 0, 0),
          (old, unused) -> new Stock(spec, old.taken, old.waiting));
    }
    return new Outlook(stage, settings, changed);
  }

  Outlook without(String item) {
    Map<String, Stock> rest = new LinkedHashMap<>(items);
    rest.remove(item);
    return new Outlook(stage, settings, rest);
  }

  boolean exists() {
    return stage != Stage.BLANK && stage != Stage.COPY;
  }

  boolean hasStarted(Instant now) {
    Instant start = settings.startsAt();
    return exists() && (start == null || !start.isAfter(now));
  }

  boolean isOpen(Instant now) {
    return stage == Stage.RUNNING && hasStarted(now);
  }

  /** Tells whether this is a draw in which every spin from now on must lose. */
  boolean nothingToWin(Instant now) {
    return settings.kind() == Kind.DRAW
        && items.values().stream().noneMatch(prize -> hasOdds(prize.spec) && lasts(prize, now));
  }

  /** Tells whether no prize has odds, which leaves a draw open to changes whatever was drawn. */
  boolean isBlankWheel() {
    return items.values().stream().noneMatch(prize -> hasOdds(prize.spec));
  }

  private boolean lasts(Stock prize, Instant now) {
    return Timeline.state(prize.spec.startsAt(), prize.spec.endsAt(), now) != CampaignState.ENDED
        && prize.taken < Math.min(prize.spec.stock(), Pace.byTheEnd(settings, prize.spec));
  }

  private boolean hasOdds(ItemSpec prize) {
    Guarantee guarantee = settings.guarantee();
    return prize.id().equals(settings.fallback())
        || (guarantee != null && guarantee.item().equals(prize.id()))
        || Stream.concat(Stream.ofNullable(prize.probability()), prize.tiers().values().stream())
            .anyMatch(odds -> odds.signum() > 0);
  }
}
