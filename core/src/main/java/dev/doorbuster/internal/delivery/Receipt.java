package dev.doorbuster.internal.delivery;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a pulled batch: its campaign, its last event, and a random number. */
record Receipt(long campaignNo, long seq, long id) {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,10})-(\\d{1,18})-([0-9a-f]{1,16})");

  static Receipt parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw DoorbusterException.invalid("receipt", "%s is not from a pull", Inputs.quote(text));
    }
    return new Receipt(
        Long.parseLong(parts.group(1)),
        Long.parseLong(parts.group(2)),
        Long.parseUnsignedLong(parts.group(3), 16));
  }

  String text() {
    return campaignNo + "-" + seq + "-" + Long.toHexString(id);
  }
}
