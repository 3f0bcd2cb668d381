package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The unit that the title of a numeric column gives its cells, as in "Stock (thousands)".
 *
 * @param zeros of the power of ten that a count is multiplied by, or a probability divided by
 * @param unused the remarks that are no unit
 */
record TitleUnit(int zeros, List<String> unused) {
  private static final Map<String, Integer> PARTS =
      byZeros(
          "",
          "",
          "% percent percentage pct prozent pourcent pourcentage porcentaje perhundred 百分 百分之 百分比"
              + " 百分率 百分数 百分制",
          "‰ permil permill permille promille perthousand 千分 千分之 千分比 千分率 千分位",
          "‱ bp bps basispoint basispoints permyriad pertenthousand per10k 万分 万分之 万分比 万分率"
              + " 万分位 萬分 萬分之 萬分比",
          "perhundredthousand per100k 十万分 十万分之 十万分比 十萬分之",
          "ppm permillion 百万分 百万分之 百万分比 百萬分之");
  private static final Map<String, Integer> MULTIPLES =
      byZeros(
          "",
          "tens",
          "hundred hundreds 百",
          "k thousand thousands 000 000s tausend tsd milliers miles тыс 千",
          "tenthousand tenthousands 10k 万 萬 만",
          "lakh lakhs 十万 十萬",
          "million millions millionen mio mn млн 百万 百萬",
          "千万 千萬",
          "亿 億");

  private static final Pattern NOISE = Pattern.compile("[\\s.'’:]|,(?=\\d{3})");
  private static final Pattern LEAD = Pattern.compile("^(?:单位|單位|units?(?:of)?|einheit|in|en)");
  private static final Pattern COUNTED =
      Pattern.compile("(?:of)?(?:units?|pcs?|pieces?|items?|ea|each|stück|stk|[件个個份台张張只次])$");
  private static final Pattern NUMERIC_PART = Pattern.compile("(?:1?/|per|outof|0-|of)1(0{2,9})");
  private static final Pattern NUMERIC_MULTIPLE = Pattern.compile("[x×*]?1(0{1,9})s?");
  private static final Pattern UNAPPLIED =
      Pattern.compile(
          "dozens?|doz|dutzend|打|1(?:in|/|of)?[nx]|onein[nx]?|1in|分之一|[n几]分之[1一]|weights?|权重"
              + "|(?:[x×*]|1?/|outof|per)\\d+");
  private static final Pattern HARMLESS =
      Pattern.compile(
          "|0[-~–]1|(?:per|/)(?:user|customer|person|buyer|人)|每人|required|optional|必填|选填|可选");

  private static Map<String, Integer> byZeros(String... lists) {
    Map<String, Integer> units = new HashMap<>();
    for (int zeros = 0; zeros < lists.length; zeros++) {
      for (String word : lists[zeros].split(" ", -1)) {
        units.put(word, zeros);
      }
    }
    units.remove("");
    return Map.copyOf(units);
  }

  /** Reads a title, and throws for a unit that cannot be applied to its column. */
  static TitleUnit of(Column column, Cell title) {
    boolean share = column == Column.PROBABILITY;
    List<String> remarks = new ArrayList<>();
    title.remarks().forEach(all -> remarks.addAll(List.of(all.split(",(?!\\d{3})|[;、]", -1))));
    remarks.add(unitOutsideBrackets(title.withoutRemarks()));
    int zeros = 0;
    List<String> unused = new ArrayList<>();
    for (String remark : remarks) {
      String word = word(remark);
      // After a Chinese title, W stands for 万; after an English one it may be West.
      boolean wan = word.equals("w") && title.key().matches(".*\\p{IsHan}.*");
      int part = part(remark, word);
      int multiple = wan ? 4 : zerosOf(word, MULTIPLES, NUMERIC_MULTIPLE);
      int found = share ? part : multiple;
      if ((share ? multiple : part) > 0
          || (found > 0 ? zeros > 0 && zeros != found : UNAPPLIED.matcher(word).matches())) {
        throw DoorbusterException.invalid(
            column.field(),
            "is in the unit %s, which cannot be applied: convert the figures, and take it out of"
                + " the title %s",
            Cell.of(remark).quoted(),
            title.quoted());
      }
      if (found > 0) {
        zeros = found;
      } else if (!HARMLESS.matcher(word).matches()) {
        unused.add(remark.strip());
      }
    }
    return new TitleUnit(zeros, unused);
  }

  private static int part(String remark, String word) {
    int named = zerosOf(word, PARTS, NUMERIC_PART);
    return named > 0
        ? named
        : remark.chars().map(c -> "  %‰‱".lastIndexOf(c)).filter(z -> z > 1).max().orElse(0);
  }

  /** Returns the longest end of the title that is a unit, as in "库存万件"; or else a sign in it. */
  private static String unitOutsideBrackets(String title) {
    for (int start = 1; start < title.length(); start++) {
      char before = title.charAt(start - 1);
      String word = word(title.substring(start).replace("_", ""));
      boolean wordStarts =
          !Character.isLetterOrDigit(before)
              || Character.isIdeographic(before)
              || title.charAt(start) == '/'
              || (Character.isLowerCase(before) && Character.isUpperCase(title.charAt(start)));
      if (wordStarts
          && !word.equals("k")
          && (PARTS.containsKey(word)
              || MULTIPLES.containsKey(word)
              || NUMERIC_PART.matcher(word).matches())) {
        return word;
      }
    }
    return title.replaceAll("[^%‰‱]", "");
  }

  /** Returns a remark without "in", "unit:" or the thing that is counted. */
  private static String word(String remark) {
    String word = NOISE.matcher(remark.toLowerCase(Locale.ROOT)).replaceAll("");
    return COUNTED.matcher(LEAD.matcher(word).replaceFirst("")).replaceFirst("");
  }

  private static int zerosOf(String word, Map<String, Integer> named, Pattern numeric) {
    Matcher digits = numeric.matcher(word);
    return digits.matches() ? digits.group(1).length() : named.getOrDefault(word, 0);
  }
}
