package dev.doorbuster.drill.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms.Lot;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Works every draw out again, from the revealed seed and the ledger as it then stood. */
record DrawCheck(Ledger ledger, Replay replay, Findings findings) {
  private static final BigInteger ROLLS = BigInteger.TEN.pow(9);

  void run() {
    Map<String, String> prizes = new HashMap<>();
    replay.claims().values().forEach(claim -> prizes.put(claim.key(), claim.item()));
    for (Change change : ledger.changes()) {
      Spin spin = change.draw();
      if (spin != null) {
        checkChance(change.seq(), spin);
        checkResult(spin, prizes.getOrDefault(spin.key(), ""));
      }
    }
  }

  private void checkChance(long seq, Spin spin) {
    long made = replay.drawsMade(spin.user()).at(seq);
    if (made > ledger.terms().chances()) {
      findings.broken(Promise.NEVER_OVERSOLD, spin + " is one more than the user's chances");
    }
    if (!replay.state().at(seq).equals(Replay.OPEN)) {
      findings.broken(Promise.NEVER_OVERSOLD, spin + " was made while the draw was not open");
    }
    if (spin.number() != made || spin.roll() != roll(spin.user(), made)) {
      findings.broken(
          Promise.HONEST_ANSWERS,
          spin + " should have number " + made + " and roll " + roll(spin.user(), made));
    }
  }

  private void checkResult(Spin spin, String claimed) {
    // A win is two changes; what counts is the ledger before the first of them.
    long version = Objects.requireNonNull(replay.firstChange(spin.key())).seq() - 1;
    String due =
        Stream.of(owner(spin.roll()), ledger.terms().fallback())
            .filter(item -> !item.isEmpty() && replay.available(item).at(version) > 0)
            .filter(item -> !replay.overLimit(spin.user(), item, 1, new Versions(version, version)))
            .findFirst()
            .orElse("");
    if (!spin.prize().equals(due)) {
      findings.broken(
          due.isEmpty() ? Promise.NEVER_OVERSOLD : Promise.NEVER_UNDERSOLD,
          spin + " should have won " + (due.isEmpty() ? "nothing" : due));
    }
    if (!spin.prize().equals(claimed)) {
      findings.broken(Promise.GRANT_IS_DURABLE, spin + " has a claim on \"" + claimed + "\"");
    }
  }

  private String owner(long roll) {
    long end = 0;
    for (Lot lot : ledger.terms().lots()) {
      end += lot.rolls();
      if (roll < end) {
        return lot.item();
      }
    }
    return "";
  }

  private long roll(String user, long number) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(HexFormat.of().parseHex(ledger.seed()), "HmacSHA256"));
      byte[] digest = mac.doFinal((user + "\n" + number).getBytes(UTF_8));
      return new BigInteger(1, digest, 0, 16).mod(ROLLS).longValue();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
