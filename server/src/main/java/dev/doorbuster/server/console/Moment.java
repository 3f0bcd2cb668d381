package dev.doorbuster.server.console;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Item;
import dev.doorbuster.Report;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a campaign stood in one second, for the buyer who asks why they were refused then. */
record Moment(Instant second, List<Report.Point> around, Results results) {
  private static final int SECONDS_AROUND = 2;

  /** Returns the moment that the address asks for as {@code at}, or null. */
  static @Nullable Moment asked(Form query, CampaignHandle handle, Supplier<Results> read) {
    if (query.optional("at") == null) {
      return null;
    }
    Results results = read.get();
    ZoneId zone = results.campaign().settings().timeZone();
    Instant at = query.time("at", zone);
    if (at == null) {
      return null;
    }
    Instant second = at.truncatedTo(ChronoUnit.SECONDS);
    List<Report.Point> around =
        query.judged(
            "at",
            () ->
                handle.timeline(
                    second.minusSeconds(SECONDS_AROUND), second.plusSeconds(SECONDS_AROUND + 1)),
            List.of());
    return new Moment(second, around, results);
  }

  private boolean hadCome(@Nullable Instant time) {
    return time != null && time.isBefore(second.plusSeconds(1));
  }

  List<Results.OfItem> soldOut() {
    return results.items().stream().filter(item -> hadCome(item.counts().soldOutAt())).toList();
  }

  /** Returns the items that are outside their own times. */
  List<Item> closed() {
    return results.campaign().items().stream()
        .filter(
            item ->
                Timeline.state(item.spec().startsAt(), item.spec().endsAt(), second)
                    != CampaignState.OPEN)
        .toList();
  }

  /** Returns the claims that had been made by the end of the second. */
  List<Claim> made(List<Claim> claims) {
    return claims.stream().filter(claim -> hadCome(claim.createdAt())).toList();
  }

  ClaimState state(Claim claim) {
    if (hadCome(claim.cancelledAt())) {
      return ClaimState.CANCELLED;
    }
    if (hadCome(claim.confirmedAt())) {
      return ClaimState.CONFIRMED;
    }
    return hadCome(claim.expiresAt()) ? ClaimState.EXPIRED : ClaimState.HELD;
  }
}
