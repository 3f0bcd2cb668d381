package dev.doorbuster.server.console;

import dev.doorbuster.ItemSpec;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of an item, alone or as a row of a new campaign's form. */
final class ItemFields {
  /** More than this come from a spreadsheet, or are copied without passing through the browser. */
  static final int ROWS_MAX = 50;

  private ItemFields() {}

  private static final Set<String> IN_A_ROW =
      Set.of("id", "name", "stock", "userLimit", "probability");

  /** The zone goes with the form, since the campaign's may change while it is open. */
  static Form fill(Form form, String prefix, ItemSpec item, ZoneId zone) {
    new FormSource(form, prefix).fill(item.fields(), zone);
    return form.set("timeZone", zone);
  }

  static boolean fitsARow(ItemSpec item) {
    return IN_A_ROW.containsAll(item.fields().keySet());
  }

  /** Returns the item, or null if its fields are wrong. */
  static @Nullable ItemSpec read(Form form, String prefix) {
    String id = form.require(prefix + "id").text(prefix + "id");
    if (!form.text(prefix + "codes").equals("true")) {
      form.require(prefix + "stock");
    }
    ZoneId zone = form.zone("timeZone", ZoneOffset.UTC);
    // The library stops at its first objection, and a bad id would hide a bad stock.
    form.whole(prefix + "stock", 0, Form.STOCK_MAX);
    return new FormSource(form, prefix).read(source -> ItemSpec.read(id, source, zone));
  }

  /** Reads the rows that are not blank. */
  static List<ItemSpec> readRows(Form form) {
    List<ItemSpec> items = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    BigDecimal odds = BigDecimal.ZERO;
    for (int row = 0; row < form.rows("item", "id"); row++) {
      String prefix = "item" + row + ".";
      if (new FormSource(form, prefix).isBlank()) {
        continue;
      }
      ItemSpec item = read(form, prefix);
      if (!ids.add(form.text(prefix + "id"))) {
        form.fail(prefix + "id", "error.duplicate");
      }
      if (item == null) {
        continue;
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
    return Fingerprint.of(item.withStock(0).fields());
  }
}
