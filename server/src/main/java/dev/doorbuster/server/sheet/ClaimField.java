package dev.doorbuster.server.sheet;

import dev.doorbuster.Claim;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column of an export: its title, its width in characters, and its text or number. */
record ClaimField(String title, int width, Function<Claim, @Nullable Object> value) {
  static final List<ClaimField> ALL =
      List.of(
          new ClaimField("id", 12, Claim::id),
          new ClaimField("campaign", 18, Claim::campaign),
          new ClaimField("user", 24, Claim::user),
          new ClaimField("key", 24, Claim::key),
          new ClaimField("reference", 20, Claim::reference),
          new ClaimField("item", 18, Claim::item),
          new ClaimField("quantity", 10, Claim::quantity),
          new ClaimField("state", 12, claim -> claim.state().name().toLowerCase(Locale.ROOT)),
          new ClaimField("createdAt", 26, claim -> text(claim.createdAt())),
          new ClaimField("expiresAt", 26, claim -> text(claim.expiresAt())),
          new ClaimField("confirmedAt", 26, claim -> text(claim.confirmedAt())),
          new ClaimField("cancelledAt", 26, claim -> text(claim.cancelledAt())));

  private static @Nullable String text(@Nullable Instant time) {
    return time == null ? null : time.toString();
  }
}
