package dev.doorbuster.internal.rules;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.Stock;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A campaign's life, from its creation to its deletion. */
public final class CampaignRules {
  private CampaignRules() {}

  /** Checks a new campaign, and returns the book of its first change. */
  public static Book create(
      long no,
      String id,
      Settings settings,
      @Nullable Seed seed,
      List<ItemSpec> items,
      Note note,
      long now) {
    check(settings, items);
    Book book =
        new Book(
            new Snapshot(
                no, id, settings, seed, now, Phase.RUNNING, 1, 0, 0, 0, Snapshot.NEVER, Items.NONE),
            now);
    for (int i = 0; i < items.size(); i++) {
      book.set(new Stock(i + 1, items.get(i), 0, 0, 0));
    }
    book.record(EventType.CAMPAIGN_CREATED, note);
    endIfDue(book);
    return book;
  }

  /** Checks that settings and a whole list of items fit together. */
  public static void check(Settings settings, List<ItemSpec> items) {
    if (items.size() > Inputs.ITEMS_MAX) {
      throw DoorbusterException.invalid(
          "items", "would number " + items.size() + "; the most is " + Inputs.ITEMS_MAX);
    }
    Set<String> ids = distinctIds(items);
    long odds = 0;
    for (ItemSpec item : items) {
      if (settings.kind() == Kind.SALE && item.probability() != null) {
        throw DoorbusterException.invalid(
            "probability",
            "of item " + Inputs.quote(item.id()) + " is for a draw, and this is a sale");
      }
      odds += Stock.odds(item);
    }
    if (odds > Seed.ROLLS) {
      String sum = BigDecimal.valueOf(odds, 9).stripTrailingZeros().toPlainString();
      throw DoorbusterException.invalid(
          "probability", "of all prizes sums to " + sum + "; the most is 1");
    }
    String fallback = settings.fallback();
    if (fallback != null && !ids.contains(fallback)) {
      throw DoorbusterException.invalid(
          "fallback", Inputs.quote(fallback) + " is not one of the items");
    }
  }

  static Set<String> distinctIds(List<ItemSpec> items) {
    Set<String> ids = new HashSet<>();
    for (ItemSpec item : items) {
      if (!ids.add(item.id())) {
        throw DoorbusterException.invalid(
            "items", "have the id " + Inputs.quote(item.id()) + " twice");
      }
    }
    return ids;
  }

  static Object edit(Book book, Command.Edit edit) {
    expectNotEnded(book);
    if (edit.revision() != book.revision()) {
      throw new DoorbusterException(
          Code.STALE,
          "the edit is for revision "
              + edit.revision()
              + ", and the campaign is at "
              + book.revision());
    }
    Settings from = book.settings();
    Settings to = edit.settings();
    if (to.kind() != from.kind()) {
      throw DoorbusterException.invalid("kind", "never changes");
    }
    if (!to.timeZone().equals(from.timeZone()) || !Objects.equals(to.fallback(), from.fallback())) {
      expectNoDraws(book);
    }
    check(to, ItemRules.specs(book));
    if (!to.equals(from)) {
      book.revise(to);
      book.record(EventType.CAMPAIGN_EDITED, edit.note());
      endIfDue(book);
    }
    return book.campaign();
  }

  static Object move(Book book, Phase to, EventType type, Note note) {
    if (book.phase() != to) {
      expectNotEnded(book);
      book.set(to);
      book.record(type, note);
    }
    return book.campaign();
  }

  static void endIfDue(Book book) {
    Instant endsAt = book.settings().endsAt();
    if (endsAt != null
        && endsAt.toEpochMilli() <= book.now()
        && book.state() != CampaignState.ENDED) {
      book.set(Phase.ENDED);
      book.record(EventType.CAMPAIGN_ENDED, Book.BY_SYSTEM);
    }
  }

  static Object delete(Book book) {
    if (book.phase() != Phase.ENDED) {
      throw new DoorbusterException(Code.NOT_ENDED, "only an ended campaign can be deleted");
    }
    long held = book.after().items().sum(Item::held);
    if (held > 0) {
      throw new DoorbusterException(
          Code.IN_USE, "the campaign has open holds, for " + held + " units");
    }
    String lagging = book.laggingSubscription();
    if (lagging != null) {
      throw new DoorbusterException(
          Code.IN_USE,
          "the campaign has events not yet delivered to the subscription " + Inputs.quote(lagging));
    }
    book.set(Phase.ERASING);
    book.skipSeq();
    return Phase.ERASING;
  }

  static void expectNotEnded(Book book) {
    if (book.phase() == Phase.ENDED) {
      throw new DoorbusterException(Code.ENDED, Refusal.ENDED.detail());
    }
  }

  static void expectNoDraws(Book book) {
    if (book.draws() > 0) {
      throw new DoorbusterException(
          Code.ODDS_FIXED,
          "odds, prizes, the fallback and the time zone are fixed from the first draw on");
    }
  }
}
