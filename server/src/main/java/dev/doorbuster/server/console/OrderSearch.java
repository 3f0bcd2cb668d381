package dev.doorbuster.server.console;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Looks through campaigns for an order, for as long as a page may take. */
final class OrderSearch {
  private static final long NANOS_MAX = TimeUnit.SECONDS.toNanos(4);

  private record Found(List<Claim> items, @Nullable String next) implements Page<Claim> {}

  private final long startedNanos = System.nanoTime();

  boolean hasTime() {
    return System.nanoTime() - startedNanos < NANOS_MAX;
  }

  /** One read covers only so many claims, and one that found nothing must not look like the end. */
  Page<Claim> in(CampaignHandle campaign, Query query) {
    Page<Claim> page = campaign.claims(query);
    List<Claim> claims = new ArrayList<>(page.items());
    while (page.next() != null && claims.size() < query.limit() && hasTime()) {
      page = campaign.claims(query.withAfter(page.next()));
      claims.addAll(page.items());
    }
    return new Found(claims, page.next());
  }
}
