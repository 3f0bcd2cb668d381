package dev.doorbuster.server.console;

import static java.util.stream.Collectors.toMap;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.RoomStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A campaign's report with all its items, the most wanted first, and what follows from it. */
record Results(
    Campaign campaign, Report report, List<Results.OfItem> items, @Nullable RoomStatus room) {
  private static final int READ_ITEMS = 1_000;

  /**
   * An item, and how it has gone.
   *
   * @param soldOutIn counted from its own start, or else from the opening
   */
  record OfItem(Item item, Report.OfItem counts, @Nullable Duration soldOutIn) {}

  /** A bar of a chart, under the key of its label. */
  record Step(String name, long count) {}

  static Results read(CampaignHandle handle, Campaign campaign) {
    Map<String, Item> byId = campaign.items().stream().collect(toMap(Item::id, item -> item));
    Query query = Query.all().withLimit(READ_ITEMS);
    Report first = handle.report(query);
    List<OfItem> items = new ArrayList<>();
    for (Report page = first; ; page = handle.report(query.withAfter(page.next()))) {
      for (Report.OfItem counts : page.items()) {
        Item item = byId.get(counts.id());
        if (item != null) {
          items.add(new OfItem(item, counts, soldOutIn(item, counts, first.opening())));
        }
      }
      if (page.next() == null) {
        break;
      }
    }
    items.sort(
        Comparator.comparingLong((OfItem item) -> -item.counts.unmet())
            .thenComparingLong(item -> -item.counts.units().confirmed()));
    return new Results(
        campaign, first, items, campaign.settings().room() == null ? null : handle.roomStatus());
  }

  private static @Nullable Duration soldOutIn(Item item, Report.OfItem counts, Instant opening) {
    Instant own = item.spec().startsAt();
    return between(own != null && own.isAfter(opening) ? own : opening, counts.soldOutAt());
  }

  /** Early access and imports can take all before the start. */
  private static @Nullable Duration between(Instant start, @Nullable Instant end) {
    return end == null ? null : end.isBefore(start) ? Duration.ZERO : Duration.between(start, end);
  }

  long stock() {
    return items.stream().mapToLong(item -> item.counts.stock()).sum();
  }

  long soldOut() {
    return items.stream().filter(item -> item.soldOutIn != null).count();
  }

  /** Returns how long after the opening the last item sold out, if all have. */
  @Nullable Duration allSoldOutIn() {
    return soldOut() < items.size()
        ? null
        : between(
            report.opening(),
            items.stream()
                .map(item -> item.counts.soldOutAt())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null));
  }

  long refused() {
    return report.refusals().values().stream().mapToLong(Long::longValue).sum();
  }

  /** Returns the refusals by their code, the most common first. */
  List<Step> refusals() {
    return report.refusals().entrySet().stream()
        .map(code -> new Step(code.getKey(), code.getValue()))
        .sorted(Comparator.comparingLong(step -> -step.count))
        .toList();
  }

  /** Tells whether claims are held before they are paid, or once were. */
  boolean holds() {
    Report.Claims claims = report.claims();
    return campaign.settings().hold() != null || claims.held() + claims.expired() > 0;
  }

  List<Step> funnel() {
    Report.Claims claims = report.claims();
    long waiting = campaign.items().stream().mapToLong(Item::waiting).sum();
    boolean draw = campaign.settings().kind() == Kind.DRAW;
    long accepted = draw ? campaign.draws() : claims.total() + waiting;
    List<Step> steps = new ArrayList<>();
    if (room != null) {
      steps.add(new Step("joined", Math.max(room.joined(), room.admitted())));
      steps.add(new Step("admitted", room.admitted()));
    }
    if (!report.refusalsPartial()) {
      steps.add(new Step("requests", accepted + refused()));
    }
    if (draw || waiting > 0) {
      steps.add(new Step("accepted", accepted));
    }
    steps.add(new Step(holds() ? "holds" : "claims", claims.total()));
    steps.add(new Step(holds() ? "paid" : "kept", claims.confirmed()));
    return steps;
  }
}
