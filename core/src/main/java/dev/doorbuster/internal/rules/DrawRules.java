package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Chances;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Gift;
import dev.doorbuster.Kind;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Draws and chances. */
public final class DrawRules {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private DrawRules() {}

  static DrawResult draw(WorkingSet work, DrawRequest request) {
    work.expectKind(Kind.DRAW);
    Account account = work.account(request.user());
    ClaimRow earlier = account.entry(request.key());
    if (earlier != null) {
      return new Records.DrawnRecord(requireNonNull(earlier.draw()), true);
    }
    Refusal closed = Refusal.of(work.state());
    if (closed != null) {
      return closed;
    }
    long today = work.dayOf(work.now());
    if (regularLeft(work.settings(), account.totals(), today) > 0) {
      account.set(account.totals().afterRegularDraw(today));
    } else if (account.totals().givenLeft() > 0) {
      account.set(account.totals().afterGivenDraw());
    } else {
      return Refusal.NO_CHANCES;
    }
    long number = account.totals().draws();
    int roll = work.roll(request.user(), number);
    ItemState prize = prize(work, account, roll);
    ClaimRecord claim =
        prize == null ? null : ClaimRules.take(work, account, request.key(), null, prize, 1);
    Records.DrawRecord draw =
        new Records.DrawRecord(
            request.user(),
            request.key(),
            number,
            roll,
            claim,
            left(work.settings(), account.totals(), today),
            Instant.ofEpochMilli(work.now()));
    work.add(
        ClaimRow.made(
            work.nextSeq(), request.user(), request.key(), request.role(), work.now(), draw, claim),
        account);
    return new Records.DrawnRecord(draw, false);
  }

  private static @Nullable ItemState prize(WorkingSet work, Account account, int roll) {
    int owner = work.before().items().ownerOf(roll);
    if (owner != 0 && ClaimRules.obstacle(work, account, work.stock(owner), 1) == null) {
      return work.stock(owner);
    }
    String fallback = work.settings().fallback();
    if (fallback != null && ClaimRules.obstacle(work, account, work.stock(fallback), 1) == null) {
      return work.stock(fallback);
    }
    return null;
  }

  static Saved<Gift> give(WorkingSet work, GiveCommand give) {
    work.expectKind(Kind.DRAW);
    if (work.keyedChange(give.user(), give.key()) instanceof Gift earlier) {
      if (earlier.count() != give.count()) {
        throw new DoorbusterException(Code.KEY_REUSED, Refusal.KEY_REUSED.detail());
      }
      return new Records.SavedRecord<>(earlier, true);
    }
    CampaignRules.expectNotEnded(work);
    Account account = work.account(give.user());
    account.set(account.totals().plusGiven(give.count()));
    Gift gift =
        new Records.GiftRecord(
            give.user(), give.key(), give.count(), Instant.ofEpochMilli(work.now()));
    work.record(EventType.CHANCES_GIVEN, give.note(), 0, give.key(), gift);
    work.load(give.user(), give.key(), gift);
    return new Records.SavedRecord<>(gift, false);
  }

  /** Returns how often a user who has been entered in the book can still draw. */
  public static Chances chances(WorkingSet work, String user) {
    work.expectKind(Kind.DRAW);
    Settings settings = work.settings();
    long today = work.dayOf(work.now());
    Instant midnight =
        LocalDate.ofEpochDay(today + 1).atStartOfDay(settings.timeZone()).toInstant();
    return new Records.ChancesRecord(
        left(settings, work.account(user).totals(), today),
        settings.chancesPerDay() == null ? null : midnight);
  }

  private static @Nullable Long left(Settings settings, Totals totals, long today) {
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
