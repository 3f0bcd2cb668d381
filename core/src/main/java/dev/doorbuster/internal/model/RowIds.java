package dev.doorbuster.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * The ids of claims, baskets and entries: a sequence number, and a check on whose it is. The number
 * alone would name another buyer's claim in another campaign, or after a restore. Shops store ids,
 * so this never changes.
 */
public final class RowIds {
  public static final String CLAIM = "";
  public static final String BASKET = "b";
  public static final String ENTRY = "e";

  private RowIds() {}

  static String of(String kind, long seq, String campaign, String user, String key) {
    CRC32 check = new CRC32();
    check.update((campaign + "\n" + user + "\n" + key).getBytes(UTF_8));
    return kind + seq + "-" + HexFormat.of().toHexDigits((int) check.getValue());
  }

  /** Returns where to look for the row with an id, or 0 if it is no such id. */
  public static long seqOf(String kind, String id) {
    int dash = id.indexOf('-');
    return id.startsWith(kind) && dash > 0 ? seq(id.substring(kind.length(), dash)) : 0;
  }

  /** Parses a sequence number; 0 if the text is none. */
  public static long seq(String text) {
    boolean digits = !text.isEmpty() && text.length() <= 18 && text.charAt(0) != '0';
    for (int i = 0; digits && i < text.length(); i++) {
      digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return digits ? Long.parseLong(text) : 0;
  }
}
