package dev.doorbuster.internal.rules;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.StockEdits;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Stock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Adding and editing items, and changing their stock. */
final class ItemRules {
  private ItemRules() {}

  static Object add(Book book, List<ItemSpec> wanted, Note note) {
    CampaignRules.distinctIds(wanted);
    Items items = book.before().items();
    List<ItemSpec> all = specs(book);
    List<Item> result = new ArrayList<>();
    List<Stock> added = new ArrayList<>();
    for (ItemSpec spec : wanted) {
      Stock existing = items.find(spec.id());
      if (existing == null) {
        all.add(spec);
        Stock stock = new Stock(all.size(), spec, 0, 0, 0);
        added.add(stock);
        result.add(stock);
      } else if (existing.spec().equals(spec)) {
        result.add(book.stock(existing.no()));
      } else {
        throw differs(existing, spec);
      }
    }
    if (!added.isEmpty()) {
      CampaignRules.expectNotEnded(book);
      CampaignRules.expectNoDraws(book);
      expectStockEditable(book);
      CampaignRules.check(book.settings(), all);
      book.revise(book.settings());
    }
    for (Stock stock : added) {
      book.set(stock);
      book.record(EventType.ITEM_ADDED, note, stock.no(), null, stock);
    }
    return new Records.SavedRecord<>(List.copyOf(result), added.isEmpty());
  }

  private static DoorbusterException differs(Stock existing, ItemSpec spec) {
    String how =
        existing.stock() != spec.stock()
            ? "stock " + existing.stock() + ", not " + spec.stock()
            : "another name, limit or probability";
    return new DoorbusterException(
        Code.ALREADY_EXISTS,
        "item "
            + Inputs.quote(spec.id())
            + " already exists with "
            + how
            + ": change stock with an adjustment, and the rest by editing the item");
  }

  static Object edit(Book book, Command.EditItem edit) {
    Stock stock = book.stock(edit.from().id());
    CampaignRules.expectNotEnded(book);
    if (!Stock.restocked(edit.from(), stock.stock()).equals(stock.spec())) {
      throw new DoorbusterException(Code.STALE, "the item was edited in the meantime");
    }
    ItemSpec to = Stock.restocked(edit.to(), stock.stock());
    if (to.equals(stock.spec())) {
      return stock;
    }
    if (Stock.odds(to) != Stock.odds(stock.spec())) {
      CampaignRules.expectNoDraws(book);
    }
    List<ItemSpec> all = specs(book);
    all.set(stock.no() - 1, to);
    CampaignRules.check(book.settings(), all);
    Stock changed = stock.with(to);
    book.set(changed);
    book.revise(book.settings());
    book.record(EventType.ITEM_EDITED, edit.note(), stock.no(), null, changed);
    return changed;
  }

  static Object adjust(Book book, AdjustmentRequest request) {
    Stock stock = book.stock(request.item());
    Long expected = request.expectedStock();
    if (book.keyedChange("", request.key()) instanceof Records.AdjustmentRecord earlier) {
      if (earlier.item().no() != stock.no()
          || earlier.delta() != request.delta()
          || !Objects.equals(earlier.expectedStock(), expected)) {
        throw new DoorbusterException(Code.KEY_REUSED, Refusal.KEY_REUSED.detail());
      }
      return new Records.SavedRecord<>(
          new Records.AdjustmentRecord(earlier.delta(), expected, stock), true);
    }
    CampaignRules.expectNotEnded(book);
    expectStockEditable(book);
    if (expected != null && expected != stock.stock()) {
      throw new DoorbusterException(
          Code.STOCK_CHANGED, "the stock is " + stock.stock() + ", not the expected " + expected);
    }
    long total = stock.stock() + request.delta();
    if (total < stock.held() + stock.sold()) {
      throw new DoorbusterException(
          Code.BELOW_COMMITTED,
          "a stock of "
              + total
              + " is below the "
              + stock.held()
              + " held and "
              + stock.sold()
              + " sold");
    }
    Stock changed = stock.with(Stock.restocked(stock.spec(), total));
    Adjustment adjustment = new Records.AdjustmentRecord(request.delta(), expected, changed);
    book.set(changed);
    book.record(EventType.ITEM_ADJUSTED, request.note(), stock.no(), request.key(), adjustment);
    book.know("", request.key(), adjustment);
    return new Records.SavedRecord<>(adjustment, false);
  }

  private static void expectStockEditable(Book book) {
    if (book.settings().stockEdits() == StockEdits.PAUSED_ONLY
        && book.state() == CampaignState.OPEN) {
      throw new DoorbusterException(
          Code.NOT_PAUSED, "this campaign's stock is edited only while it is paused");
    }
  }

  static List<ItemSpec> specs(Book book) {
    return book.after().items().list().stream()
        .map(Item::spec)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
