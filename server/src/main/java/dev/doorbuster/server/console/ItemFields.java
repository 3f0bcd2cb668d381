package dev.doorbuster.server.console;

import dev.doorbuster.ItemSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields of an item, alone or as a row of a new campaign's form. */
final class ItemFields {
  /** More than this come from a spreadsheet, or are copied without passing through the browser. */
  static final int ROWS_MAX = 50;

  private ItemFields() {}

  static Form fill(Form form, String prefix, ItemSpec item) {
    return form.set(prefix + "id", item.id())
        .set(prefix + "name", item.name())
        .set(prefix + "stock", item.stock())
        .set(prefix + "userLimit", item.userLimit())
        .set(prefix + "probability", Formats.percentage(item.probability()));
  }

  static ItemSpec read(Form form, String prefix) {
    String id = form.require(prefix + "id").text(prefix + "id");
    long stock = form.requiredWhole(prefix + "stock", 0, Form.STOCK_MAX);
    ItemSpec bare = form.judged(prefix + "id", () -> ItemSpec.of(id, stock), ItemSpec.of("x", 0));
    return describe(form, prefix, bare);
  }

  /** Applies what can be edited later: all but the id and the stock. */
  static ItemSpec describe(Form form, String prefix, ItemSpec item) {
    return form.judged(prefix + "name", () -> item.withName(form.optional(prefix + "name")), item)
        .withUserLimit(form.whole(prefix + "userLimit", 1, Form.STOCK_MAX))
        .withProbability(form.probability(prefix + "probability"));
  }

  /** Reads the rows that are not blank. */
  static List<ItemSpec> readRows(Form form) {
    List<ItemSpec> items = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    BigDecimal odds = BigDecimal.ZERO;
    for (int row = 0; row < form.rows("item", "id"); row++) {
      String prefix = "item" + row + ".";
      if (form.blank(prefix, "id", "name", "stock", "userLimit", "probability")) {
        continue;
      }
      ItemSpec item = read(form, prefix);
      if (!ids.add(form.text(prefix + "id"))) {
        form.fail(prefix + "id", "error.duplicate");
      }
      if (item.probability() != null) {
        odds = odds.add(item.probability());
        if (odds.compareTo(BigDecimal.ONE) > 0) {
          form.fail(prefix + "probability", "error.odds", Formats.percent(odds));
        }
      }
      items.add(item);
    }
    return items;
  }

  /** Returns what an edit can change, so that a form can say which version it showed. */
  static String revision(ItemSpec item) {
    return Fingerprint.of(item.userLimit(), item.probability(), item.name());
  }
}
