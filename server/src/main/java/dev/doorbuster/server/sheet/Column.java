package dev.doorbuster.server.sheet;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of an import, and the titles that people give them. */
enum Column {
  ID(
      "id",
      "id sku skuid code itemid itemcode itemno itemnumber productid productcode prizeid"
          + " 编号 编码 货号 商品编号 商品编码 商品id 奖品编号 奖品id",
      ""),
  NAME("name", "name title itemname productname prizename 名称 品名 商品名 商品名称 奖品名称", ""),
  STOCK(
      "stock",
      "stock qty quantity inventory units count stockqty stockquantity 库存 数量 库存数量 总库存",
      ""),
  USER_LIMIT(
      "user limit",
      "userlimit limit peruser limitperuser peruserlimit maxperuser maxpercustomer"
          + " limitpercustomer purchaselimit 限购 限购数 限购数量 每人限购 每人限领 限领",
      ".*(lim+i?t|lmit|lmt|max|per(user|customer|person)|限).*"),
  PROBABILITY(
      "probability",
      "probability prob odds chance winrate 概率 几率 机率 中奖率 中奖概率",
      ".*(prob|prop[ab]|odds|chance|概率|几率).*");

  private static final Pattern REMARK = Pattern.compile("\\([^()]*\\)|\\[[^\\[\\]]*]");
  private static final Pattern NOISE = Pattern.compile("[^\\p{L}\\p{N}]");

  private final String label;
  private final String titles;
  private final Pattern lookalike;

  Column(String label, String titles, String lookalike) {
    this.label = label;
    this.titles = titles;
    this.lookalike = Pattern.compile(lookalike);
  }

  /** Returns the name used in messages. */
  String label() {
    return label;
  }

  static @Nullable Column titled(Cell title) {
    String key = key(title);
    for (Column column : values()) {
      if (List.of(column.titles.split(" ", -1)).contains(key)) {
        return column;
      }
    }
    return null;
  }

  /** Tells whether an unknown title may well have been meant for this column. */
  boolean resembles(Cell title) {
    String key = key(title);
    return !key.isEmpty() && lookalike.matcher(key).matches();
  }

  /** Returns a title without case, spaces, punctuation or a remark in brackets. */
  static String key(Cell title) {
    String bare = REMARK.matcher(title.plain()).replaceAll("");
    return NOISE.matcher(bare).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
