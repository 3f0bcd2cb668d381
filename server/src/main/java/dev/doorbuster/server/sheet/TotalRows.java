package dev.doorbuster.server.sheet;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellAddress;

/** The two signs that a row adds up others: a word, or a formula. */
final class TotalRows {
  private static final Set<String> WORDS =
      Set.of(
          ("total totals grandtotal subtotal sum summe gesamt gesamtsumme zwischensumme insgesamt"
                  + " ergebnis gesamtergebnis somme soustotal totalgénéral totalgeneral totalgeral"
                  + " suma soma totale totaal eindtotaal totalt summa ialt yhteensä razem celkem"
                  + " összesen toplam итого всего 合计 总计 小计 共计 总和 总数 汇总 合計 總計 小計 総計"
                  + " 합계 총계 소계")
              .split(" ", -1));
  private static final Pattern SUM =
      Pattern.compile(
          "(?i)=?\\+?(?:_xlfn\\.)?(?:SUMM?E?|SOMME|SUBTOTAL|TEILERGEBNIS|AGGREGATE)\\((.*)\\)");

  private TotalRows() {}

  static boolean isWord(Cell label) {
    return WORDS.contains(label.key());
  }

  /** Tells whether the cell sums its own column. A sum across the row is one item's stock. */
  static boolean isFormula(Cell cell, int place) {
    Matcher sum = SUM.matcher(Objects.requireNonNullElse(cell.formula(), cell.text()));
    if (!sum.matches() || sum.group(1).matches("(?is).*(?:!|@|This Row).*")) {
      return false;
    }
    String own = "\\$?" + CellAddress.convertNumToColString(place) + "\\$?\\d*";
    String part = "\\s*(?:\\d+|" + own + "(?::" + own + ")?|[^,;\\[]*\\[[^]]*])\\s*";
    List<String> parts = List.of(sum.group(1).split("[,;]", -1));
    return parts.stream()
            .allMatch(Pattern.compile(part, Pattern.CASE_INSENSITIVE).asMatchPredicate())
        && !sum.group(1).matches("[\\d,; ]*");
  }
}
