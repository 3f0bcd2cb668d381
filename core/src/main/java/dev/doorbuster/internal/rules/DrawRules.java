package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Chances;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Gift;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Stock;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Draws and chances. */
public final class DrawRules {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private DrawRules() {}

  static Object draw(Book book, DrawRequest request) {
    book.expectKind(Kind.DRAW);
    Account account = book.account(request.user());
    Entry earlier = account.entry(request.key());
    if (earlier != null) {
      return new Records.DrawnRecord(requireNonNull(earlier.draw()), true);
    }
    Refusal closed = Refusal.of(book.state());
    if (closed != null) {
      return closed;
    }
    long today = book.dayOf(book.now());
    if (regularLeft(book.settings(), account.totals(), today) > 0) {
      account.set(account.totals().afterRegularDraw(today));
    } else if (account.totals().givenLeft() > 0) {
      account.set(account.totals().afterGivenDraw());
    } else {
      return Refusal.NO_CHANCES;
    }
    long number = account.totals().draws();
    int roll = book.roll(request.user(), number);
    Stock prize = prize(book, account, roll);
    ClaimRecord claim =
        prize == null ? null : ClaimRules.take(book, account, request.key(), null, prize, 1);
    Records.DrawRecord draw =
        new Records.DrawRecord(
            request.user(),
            request.key(),
            number,
            roll,
            claim,
            left(book.settings(), account.totals(), today),
            Instant.ofEpochMilli(book.now()));
    book.add(
        Entry.made(
            book.nextSeq(), request.user(), request.key(), request.role(), book.now(), draw, claim),
        account);
    return new Records.DrawnRecord(draw, false);
  }

  private static @Nullable Stock prize(Book book, Account account, int roll) {
    int owner = book.before().items().ownerOf(roll);
    if (owner != 0 && ClaimRules.obstacle(book, account, book.stock(owner), 1) == null) {
      return book.stock(owner);
    }
    String fallback = book.settings().fallback();
    if (fallback != null && ClaimRules.obstacle(book, account, book.stock(fallback), 1) == null) {
      return book.stock(fallback);
    }
    return null;
  }

  static Object give(Book book, Command.Give give) {
    book.expectKind(Kind.DRAW);
    if (book.keyedChange(give.user(), give.key()) instanceof Gift earlier) {
      if (earlier.count() != give.count()) {
        throw new DoorbusterException(Code.KEY_REUSED, Refusal.KEY_REUSED.detail());
      }
      return new Records.SavedRecord<>(earlier, true);
    }
    CampaignRules.expectNotEnded(book);
    Account account = book.account(give.user());
    account.set(account.totals().plusGiven(give.count()));
    Gift gift =
        new Records.GiftRecord(
            give.user(), give.key(), give.count(), Instant.ofEpochMilli(book.now()));
    book.record(EventType.CHANCES_GIVEN, give.note(), 0, give.key(), gift);
    book.know(give.user(), give.key(), gift);
    return new Records.SavedRecord<>(gift, false);
  }

  /** Returns how often a user who has been entered in the book can still draw. */
  public static Chances chances(Book book, String user) {
    book.expectKind(Kind.DRAW);
    Settings settings = book.settings();
    long today = book.dayOf(book.now());
    Instant midnight =
        LocalDate.ofEpochDay(today + 1).atStartOfDay(settings.timeZone()).toInstant();
    return new Records.ChancesRecord(
        left(settings, book.account(user).totals(), today),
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
