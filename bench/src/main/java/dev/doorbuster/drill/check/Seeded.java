package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.drill.history.Turn;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What follows from a campaign's revealed seed. */
record Seeded(String seed) {
  /** Returns a number below the bound, as rolls and secret moments are made. */
  long below(long bound, String text) {
    return new BigInteger(1, digest(text), 0, 16).mod(BigInteger.valueOf(bound)).longValue();
  }

  /** Returns the ticket of an entry of weight 1, in a raffle with no public value. */
  BigInteger ticket(Turn entry) {
    return new BigInteger(1, digest("\n" + entry.item() + "\n" + entry.user() + "\n1"));
  }

  /** Returns the units that cannot be won yet. */
  long heldBack(Lot lot, long nowMillis) {
    long since = nowMillis - lot.startsAtMillis();
    if (since < 0) {
      return Long.MAX_VALUE;
    }
    if (lot.releaseMillis() == 0) {
      return 0;
    }
    long period = since / lot.releaseMillis() + 1;
    long moment = below(lot.releaseMillis(), "release\n" + lot.item() + "\n" + period);
    long released = since % lot.releaseMillis() < moment ? period - 1 : period;
    return Math.max(0, lot.stock() - released);
  }

  private byte[] digest(String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(HexFormat.of().parseHex(seed), "HmacSHA256"));
      return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
