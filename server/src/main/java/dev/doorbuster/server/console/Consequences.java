package dev.doorbuster.server.console;

import static dev.doorbuster.CampaignState.ENDED;
import static dev.doorbuster.CampaignState.OPEN;
import static dev.doorbuster.CampaignState.SCHEDULED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.console.Outlook.Stage;
import dev.doorbuster.server.console.Outlook.Stock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out from the states before and after what a save will open, close or forget, and has its
 * form ask about that. No form has a list of dangers of its own.
 *
 * <p>A tick holds only for the text beside it, so no question quotes a count that sales change.
 */
final class Consequences {
  private final Visit visit;
  private final Outlook before;
  private final Outlook after;
  private final Instant now = Instant.now();

  private Consequences(Visit visit, Outlook before, Outlook after) {
    this.visit = visit;
    this.before = before;
    this.after = after;
  }

  static void ask(Visit visit, Outlook before, Outlook after) {
    Consequences save = new Consequences(visit, before, after);
    save.schedule();
    save.earlyAccess();
    save.leftBehind();
    save.windows();
    save.room();
    save.releases();
    save.counts();
    save.identities();
    save.prizes();
  }

  /** Asks before an edit of a policy gives every key a rule's whole limit back. */
  static void ask(Visit visit, Policy before, Policy wanted) {
    List<Rule> after;
    // Only the limiter knows which rule inherits an unnamed one's counts, so it makes the edit.
    try (RateLimits trial = RateLimits.builder().build()) {
      trial.put(before);
      trial.put(wanted);
      after = trial.get(wanted.id()).orElseThrow().rules();
    }
    for (Rule rule : before.rules()) {
      String name = requireNonNull(rule.name());
      Rule heir = after.stream().filter(one -> name.equals(one.name())).findAny().orElse(null);
      if (dropsCounts(rule, heir)) {
        String message = heir == null ? "ask.ruleGone" : "ask.algorithm";
        visit.form().ask("rule." + name, visit.t(message, name, visit.rule(rule)));
      }
    }
  }

  private void schedule() {
    Instant start = after.settings().startsAt();
    if (after.hasStarted(now) && !before.hasStarted(now)) {
      if (start != null) {
        ask("start", whenOpen(visit.t("ask.pastStart", time(start), after.settings().timeZone())));
      } else if (before.stage() != Stage.BLANK) {
        ask("start", whenOpen(visit.t("ask.noStart")));
      }
    } else if (before.hasStarted(now) && !after.hasStarted(now)) {
      ask("start", visit.t("ask.laterStart", time(start), after.settings().timeZone()));
    }
    if (before.stage() == Stage.COPY) {
      if (before.settings().endsAt() != null && after.settings().endsAt() == null) {
        ask("end", visit.t("ask.copy.endsAt"));
      }
      if (before.settings().raffle() != null && after.settings().raffle() == null) {
        ask("raffle", visit.t("ask.copy.raffle"));
      }
    }
    if (after.stage() == Stage.ENDED
        && before.stage() != Stage.ENDED
        && before.items().values().stream().anyMatch(item -> item.waiting() > 0)) {
      ask("lapse", visit.t("ask.lapse"));
    }
  }

  private void leftBehind() {
    Instant was = before.settings().startsAt();
    Instant is = after.settings().startsAt();
    boolean moves =
        was == null
            ? is == null && !before.settings().timeZone().equals(after.settings().timeZone())
            : is != null && !is.equals(was);
    List<Stock> behind =
        items(
            item -> {
              Stock old = before.items().get(item.spec().id());
              return moves
                  && old != null
                  && old.spec().equals(item.spec())
                  && is(item) != ENDED
                  && Timeline.hasTimes(item.spec());
            });
    if (!behind.isEmpty()) {
      ask("behind", visit.t("ask.behind", names(behind), visit.t("shiftItems.true")));
    }
  }

  private void earlyAccess() {
    after
        .settings()
        .earlyAccess()
        .forEach(
            (tier, start) -> {
              Instant was = before.exists() ? before.settings().earlyAccess().get(tier) : null;
              if (!after.hasStarted(now)
                  && !start.isAfter(now)
                  && (was == null || was.isAfter(now))) {
                ask("early." + tier, visit.t("ask.earlyAccess", tier, time(start)));
              }
            });
  }

  private void room() {
    boolean had = before.settings().room() != null;
    boolean live =
        (before.stage() == Stage.RUNNING || before.stage() == Stage.PAUSED)
            && before.hasStarted(now);
    if (live && had != (after.settings().room() != null)) {
      ask("room", visit.t(had ? "ask.roomGone" : "ask.roomAdded"));
    }
  }

  private void windows() {
    List<Stock> opened = items(item -> was(item) != OPEN && is(item) == OPEN);
    if (!opened.isEmpty()) {
      ask("itemsOpen", whenOpen(visit.t("ask.itemsOpen", names(opened))));
    }
    List<Stock> closed = items(item -> was(item) != ENDED && is(item) == ENDED);
    if (!closed.isEmpty()) {
      boolean waitedFor = closed.stream().anyMatch(item -> item.waiting() > 0);
      ask(
          "itemsClose",
          visit.t(waitedFor ? "ask.itemsClose.waiting" : "ask.itemsClose", names(closed)));
    }
    List<Stock> postponed = items(item -> was(item) == OPEN && is(item) == SCHEDULED);
    if (!postponed.isEmpty() && staysOpen()) {
      ask("itemsWait", visit.t("ask.itemsWait", names(postponed)));
    }
  }

  private CampaignState is(Stock item) {
    return Timeline.state(item.spec().startsAt(), item.spec().endsAt(), now);
  }

  /** A new item with no start is meant to be on sale; one with a start is meant to wait for it. */
  private CampaignState was(Stock item) {
    Stock old = before.items().get(item.spec().id());
    return old != null ? is(old) : item.spec().startsAt() == null ? OPEN : SCHEDULED;
  }

  private void releases() {
    List<Stock> sooner = items(item -> newlyReleased(item) > 0);
    if (!sooner.isEmpty()) {
      long units = sooner.stream().mapToLong(this::newlyReleased).sum();
      ask("released", whenOpen(visit.t("ask.released", units, names(sooner))));
    }
    List<Stock> later = items(item -> newlyReleased(item) < 0);
    if (!later.isEmpty() && staysOpen()) {
      ask("withheld", visit.t("ask.withheld", names(later)));
    }
  }

  /** Both paces are applied to the new stock, since a restock is no change of pace. */
  private long newlyReleased(Stock item) {
    ItemSpec spec = item.spec();
    Stock old = before.items().get(spec.id());
    if (old == null && spec.release() == null) {
      return 0;
    }
    long was = old == null ? 0 : Pace.by(before.settings(), old.spec(), now);
    return Math.min(spec.stock(), Pace.by(after.settings(), spec, now))
        - Math.min(spec.stock(), was);
  }

  private void counts() {
    Settings from = before.settings();
    Settings to = after.settings();
    if (!before.hasStarted(now)
        && before.items().values().stream().allMatch(item -> item.taken() == 0)) {
      return;
    }
    boolean otherDay =
        !LocalDate.ofInstant(now, from.timeZone()).equals(LocalDate.ofInstant(now, to.timeZone()));
    for (Limit limit : from.limits()) {
      if (to.limits().stream().noneMatch(heir -> heir.id().equals(limit.id()))) {
        ask("limit." + limit.id(), visit.t("ask.limitGone", limit.id()));
      } else if (limit.daily() && otherDay) {
        ask("limit." + limit.id(), visit.t("ask.limitDay", limit.id(), to.timeZone()));
      }
    }
    Rule rate = from.rateLimit();
    if (rate != null && dropsCounts(rate, to.rateLimit())) {
      ask("rate", visit.t("ask.rate"));
    }
  }

  private static boolean dropsCounts(Rule rule, @Nullable Rule heir) {
    return heir == null || heir.algorithm() != rule.algorithm();
  }

  private void identities() {
    List<String> sent = before.settings().limits().stream().map(Limit::per).toList();
    after.settings().limits().stream()
        .map(Limit::per)
        .distinct()
        .filter(per -> !per.equals(Limit.USER) && !sent.contains(per))
        .forEach(per -> ask("identity." + per, visit.t("ask.identity", per)));
  }

  private void prizes() {
    if (after.isOpen(now)
        && after.nothingToWin(now)
        && !(before.isOpen(now) && before.nothingToWin(now))) {
      ask("nothing", visit.t("ask.nothing"));
    }
  }

  private boolean staysOpen() {
    return before.isOpen(now) && after.isOpen(now);
  }

  private String whenOpen(String question) {
    return after.isOpen(now) ? question : visit.t("ask.whenOpen", question);
  }

  private List<Stock> items(Predicate<Stock> test) {
    return after.items().values().stream().filter(test).toList();
  }

  private String names(List<Stock> items) {
    return visit.some(
        items.stream()
            .map(item -> requireNonNullElse(item.spec().name(), item.spec().id()))
            .toList());
  }

  private String time(@Nullable Instant time) {
    return Formats.time(time, after.settings().timeZone());
  }

  private void ask(String name, String question) {
    visit.form().ask(name, question);
  }
}
