package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The table of the titles and values that imports know. */
final class Words {
  private static final Properties LISTS = new Properties();

  static {
    try (InputStream in = Words.class.getResourceAsStream("words.properties")) {
      LISTS.load(new InputStreamReader(in, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    LISTS.replaceAll((name, words) -> " " + words + " ");
  }

  private Words() {}

  /** Returns how many bars stand before a word in a list, or -1 if it is not there. */
  static int rank(String list, String word) {
    String words = LISTS.getProperty(list);
    int at = words.indexOf(" " + word + " ");
    return at < 0 ? -1 : (int) words.chars().limit(at).filter(c -> c == '|').count();
  }

  static boolean has(String list, Cell cell) {
    return LISTS.getProperty(list).contains(" " + cell.word() + " ");
  }

  static boolean isOtherTitle(String key) {
    return key.matches(LISTS.getProperty("other").strip().replace("*", ".*").replace(' ', '|'));
  }
}
