package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;

/** Tells apart the encodings in which spreadsheets save text. */
final class Encoding {
  /** What a decoder puts in place of bytes that make no character. */
  static final char LOST = '\uFFFD';

  private static final Charset GB18030 = Charset.forName("GB18030");
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  private Encoding() {}

  /** Returns the text, without its byte-order mark. Damage shows as {@link #LOST}. */
  static String decode(byte[] file) {
    String text = new String(file, charsetOf(file));
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static boolean startsWith(byte[] file, String hex) {
    byte[] mark = HexFormat.of().parseHex(hex);
    return file.length >= mark.length && Arrays.equals(file, 0, mark.length, mark, 0, mark.length);
  }

  private static Charset charsetOf(byte[] file) {
    if (startsWith(file, "efbbbf")) {
      return UTF_8;
    }
    if (startsWith(file, "fffe") || startsWith(file, "feff")) {
      return file[0] == (byte) 0xff ? UTF_16LE : UTF_16BE;
    }
    // In UTF-16, every digit, separator and line end has a zero byte, always on the same side.
    int[] zeros = new int[2];
    for (int i = 0; i < file.length; i++) {
      zeros[i % 2] += file[i] == 0 ? 1 : 0;
    }
    if (Math.max(zeros[0], zeros[1]) > file.length / 16) {
      return zeros[1] > zeros[0] ? UTF_16LE : UTF_16BE;
    }
    String utf8 = new String(file, UTF_8);
    long lost = utf8.chars().filter(c -> c == LOST).count();
    long whole = utf8.chars().filter(c -> c > 127).count() - lost;
    // UTF-8 with a few bad bytes is damaged UTF-8: any other reading would garble every name.
    if (lost == 0 || whole > 2 * lost) {
      return UTF_8;
    }
    return looksChinese(file) ? GB18030 : WINDOWS_1252;
  }

  /** Weighs each sequence, since "crème" in Windows-1252 is also well-formed GB18030. */
  private static boolean looksChinese(byte[] file) {
    int votes = 0;
    for (int i = 0; i < file.length; i++) {
      if (at(file, i) < 128) {
        continue;
      }
      if (isDigit(at(file, i + 1)) && at(file, i + 2) > 128 && isDigit(at(file, i + 3))) {
        votes += 2;
        i += 3;
      } else if (at(file, i + 1) >= 128) {
        votes += isWesternPair(file, i) ? -1 : 2;
        i++;
      } else {
        votes--;
      }
    }
    return votes > 0;
  }

  /** Tells whether two high bytes read as part of a Western word or price, as in "Größe". */
  private static boolean isWesternPair(byte[] file, int i) {
    int first = at(file, i);
    int second = at(file, i + 1);
    if (at(file, i + 2) >= 128 && at(file, i + 3) >= 128) {
      return false;
    }
    // The euro sign, curly quotes, dashes and the no-break space; no common Chinese character.
    if (first <= 0xa0 || second <= 0xa0) {
      return true;
    }
    boolean letterBefore = isAsciiLetter(at(file, i - 1));
    boolean letterAfter = isAsciiLetter(at(file, i + 2));
    boolean lowerCase = first >= 0xdf && (second >= 0xdf || second == '®' || second == '©');
    boolean letters = first >= 0xc0 && second >= 0xc0;
    boolean inCapitals =
        Character.isUpperCase(at(file, i - 1)) && Character.isUpperCase(at(file, i + 2));
    return (lowerCase && (letterBefore || letterAfter))
        || (letters && letterBefore && letterAfter && inCapitals);
  }

  private static int at(byte[] file, int i) {
    return i >= 0 && i < file.length ? file[i] & 0xff : 0;
  }

  private static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  private static boolean isAsciiLetter(int b) {
    return b < 128 && Character.isLetter(b);
  }
}
