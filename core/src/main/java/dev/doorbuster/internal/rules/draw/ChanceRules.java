package dev.doorbuster.internal.rules.draw;

import dev.doorbuster.Chances;
import dev.doorbuster.Code;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Totals;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** How often a user can draw. Given chances are spent once the regular ones are used up. */
public final class ChanceRules {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private ChanceRules() {}

  /** Returns how often a user can still draw. */
  public static Chances of(Draft draft, String user) {
    draft.expectKind(Kind.DRAW);
    Settings settings = draft.settings();
    long today = draft.today();
    Instant midnight =
        LocalDate.ofEpochDay(today + 1).atStartOfDay(settings.timeZone()).toInstant();
    Totals totals = draft.rows().account(user).totals();
    Instant endsAt = settings.endsAt();
    return new Records.ChancesRecord(
        left(settings, totals, today),
        settings.chancesPerDay() == null ? null : midnight,
        regularLeft(settings, totals, today + 1) > regularLeft(settings, totals, today)
            && (endsAt == null || endsAt.isAfter(midnight)));
  }

  /** Returns the refusal for a user who has fewer chances than that, or null. */
  static @Nullable Refusal shortOf(Draft draft, String user, int count, long today) {
    Long left = left(draft.settings(), draft.rows().account(user).totals(), today);
    if (left == null || left >= count) {
      return null;
    }
    return left == 0
        ? Refusal.NO_CHANCES
        : Refusal.of(
            Code.NO_CHANCES, "the user has " + left + " of the " + count + " chances needed");
  }

  static Totals spend(Settings settings, Totals totals, long today) {
    return regularLeft(settings, totals, today) > 0
        ? totals.afterRegularDraw(today)
        : totals.afterGivenDraw();
  }

  /** Returns null if there is no limit. */
  static @Nullable Long left(Settings settings, Totals totals, long today) {
    long regular = regularLeft(settings, totals, today);
    return regular == UNLIMITED ? null : regular + totals.givenLeft();
  }

  private static long regularLeft(Settings settings, Totals totals, long today) {
    Long total = settings.chancesTotal();
    Long perDay = settings.chancesPerDay();
    long left =
        Math.min(
            total == null ? UNLIMITED : total - totals.regularDraws(),
            perDay == null ? UNLIMITED : perDay - totals.drawsOn(today));
    return Math.max(0, left);
  }
}
