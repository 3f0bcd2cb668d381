package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Chances;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Gift;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Kind;
import dev.doorbuster.Release;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Releases;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws and chances. */
public final class DrawRules {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private static final ClaimRow.State NO_CLAIM = new ClaimRow.State(null, null, List.of(), 0);

  private DrawRules() {}

  /** What one draw and a batch have in common. */
  interface Drawing<R> extends Purchase<R> {
    DrawRequest request();

    @Override
    default String user() {
      return request().user();
    }

    @Override
    default void declare(Needs needs, Snapshot campaign) {
      if (needs.key(user(), request().key())) {
        needs.allAllowances(user());
      }
    }

    @Override
    default @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
      Settings settings = campaign.settings();
      return settings.kind() == Kind.DRAW && knowsTier(settings, request())
          ? Refusal.of(campaign.state(now))
          : null;
    }
  }

  private static boolean knowsTier(Settings settings, DrawRequest request) {
    return request.tier() == null || settings.tiers().contains(request.tier());
  }

  /**
   * Adds a request's draws to a list, new or repeated, or returns its refusal.
   *
   * @param batch how many draws a batch asks for; 0 for a single draw
   */
  static @Nullable Refusal draw(WorkingSet work, DrawRequest request, int batch, List<Draw> draws) {
    work.expectKind(Kind.DRAW);
    Account account = work.account(request.user());
    ClaimRow earlier = account.row(request.key());
    if (earlier != null) {
      work.group(earlier).forEach(row -> draws.add(requireNonNull(row.draw())));
      return earlier.origin().groupSize() == batch
              && Objects.equals(draws.get(0).tier(), request.tier())
          ? null
          : Refusal.KEY_REUSED;
    }
    if (!knowsTier(work.settings(), request)) {
      throw DoorbusterException.invalid(
          "tier",
          "%s is not one of the campaign's tiers",
          Inputs.quote(requireNonNull(request.tier())));
    }
    Refusal closed = Refusal.of(work.state());
    if (closed != null) {
      return closed;
    }
    long today = work.today();
    int count = Math.max(1, batch);
    Long left = left(work.settings(), account.totals(), today);
    if (left != null && left < count) {
      return left == 0
          ? Refusal.NO_CHANCES
          : Refusal.of(
              Code.NO_CHANCES, "the user has " + left + " of the " + count + " chances needed");
    }
    if (batch > 0) {
      work.requireReader();
    }
    long groupSeq = batch > 0 ? work.nextSeq() : 0;
    for (int i = 0; i < count; i++) {
      String rowKey =
          i == 0 ? request.key() : ClaimRow.furtherKey(request.key(), Integer.toString(i));
      draws.add(
          drawOnce(
              work,
              new ClaimRow.Origin(
                  work.nextSeq(),
                  request.user(),
                  request.key(),
                  rowKey,
                  request.role(),
                  work.now(),
                  groupSeq,
                  batch,
                  Map.of(),
                  null),
              request.tier(),
              today));
    }
    return null;
  }

  private static Draw drawOnce(
      WorkingSet work, ClaimRow.Origin origin, @Nullable String tier, long today) {
    Account account = work.account(origin.user());
    Totals before = account.totals();
    Totals totals =
        regularLeft(work.settings(), before, today) > 0
            ? before.afterRegularDraw(today)
            : before.afterGivenDraw();
    int roll = work.seed().roll(origin.user(), totals.draws());
    ItemState prize =
        prize(
            work,
            new Holder(origin.user(), Map.of()),
            work.before().items().ownerOf(roll, tier),
            totals.misses());
    account.set(totals.afterResult(prize == null || work.isFallback(prize.id())));
    ClaimRecord claim = prize == null ? null : Grants.claim(work, origin, null, prize, 1, 0);
    Records.DrawRecord draw =
        new Records.DrawRecord(
            work.id(),
            origin.user(),
            origin.key(),
            totals.draws(),
            tier,
            roll,
            claim,
            left(work.settings(), totals, today),
            Instant.ofEpochMilli(work.now()));
    if (claim == null) {
      work.add(ClaimRow.made(origin, draw, NO_CLAIM));
    } else {
      Grants.add(work, origin, draw, claim);
    }
    return draw;
  }

  /**
   * Returns the first that can be given of: the prize rolled, the guarantee if owed, the fallback.
   */
  private static @Nullable ItemState prize(
      WorkingSet work, Holder holder, int rolled, long misses) {
    if (rolled != 0
        && !work.isFallback(work.item(rolled).id())
        && canGive(work, holder, work.item(rolled))) {
      return work.item(rolled);
    }
    Guarantee guarantee = work.settings().guarantee();
    if (guarantee != null
        && misses >= guarantee.after()
        && canGive(work, holder, work.item(guarantee.item()))) {
      return work.item(guarantee.item());
    }
    String fallback = work.settings().fallback();
    return fallback != null && canGive(work, holder, work.item(fallback))
        ? work.item(fallback)
        : null;
  }

  private static boolean canGive(WorkingSet work, Holder holder, ItemState prize) {
    return Grants.obstacles(work, holder, List.of(new Grants.Want(prize, 1, null))).isEmpty()
        && !awaitsSecretMoment(work, prize);
  }

  /** Tells whether all that is available of a prize comes at a moment that is still ahead. */
  private static boolean awaitsSecretMoment(WorkingSet work, ItemState prize) {
    Release release = prize.spec().release();
    if (release == null || !release.secret()) {
      return false;
    }
    ZoneId zone = work.settings().timeZone();
    long period = Releases.begun(release, zone, work.now());
    if (prize.untaken() > prize.unreleased(release, period - 1)) {
      return false;
    }
    long start = Releases.start(release, zone, period);
    long end = Math.min(Releases.start(release, zone, period + 1), prize.endsAt(work.settings()));
    return work.now() < start + work.seed().moment(prize.id(), period, Math.max(1, end - start));
  }

  static Saved<Gift> give(WorkingSet work, GiveCommand give) {
    work.expectKind(Kind.DRAW);
    if (work.keyedChange(give.user(), give.key()) instanceof Gift earlier) {
      if (earlier.count() != give.count()) {
        throw Errors.keyReused();
      }
      return new Records.SavedRecord<>(earlier, true);
    }
    CampaignRules.expectNotEnded(work);
    Account account = work.account(give.user());
    account.set(account.totals().plusGiven(give.count()));
    Gift gift =
        new Records.GiftRecord(
            give.user(), give.key(), give.count(), Instant.ofEpochMilli(work.now()));
    work.record(new Change.Cause(EventType.CHANCES_GIVEN, give.note(), give.key(), null), 0, gift);
    work.load(give.user(), give.key(), gift);
    return new Records.SavedRecord<>(gift, false);
  }

  /** Returns how often a user who has been loaded can still draw. */
  public static Chances chances(WorkingSet work, String user) {
    work.expectKind(Kind.DRAW);
    Settings settings = work.settings();
    long today = work.today();
    Instant midnight =
        LocalDate.ofEpochDay(today + 1).atStartOfDay(settings.timeZone()).toInstant();
    Totals totals = work.account(user).totals();
    Instant endsAt = settings.endsAt();
    return new Records.ChancesRecord(
        left(settings, totals, today),
        settings.chancesPerDay() == null ? null : midnight,
        regularLeft(settings, totals, today + 1) > regularLeft(settings, totals, today)
            && (endsAt == null || endsAt.isAfter(midnight)));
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
