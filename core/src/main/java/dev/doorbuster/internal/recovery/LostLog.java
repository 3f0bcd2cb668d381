package dev.doorbuster.internal.recovery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.sql.Dialect;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the claims of write sets that cannot be put back, once each, as JSON Lines. */
final class LostLog {
  private static final Logger MISSING = LoggerFactory.getLogger("dev.doorbuster.lost");
  private static final Logger CHANGED = LoggerFactory.getLogger("dev.doorbuster.lost.changes");

  private final String campaign;
  private final long intactVersion;
  private final Dialect dialect;
  private final Set<List<String>> logged = new HashSet<>();

  /** The ledger has the claims up to {@code intactVersion}, and lacks only what became of them. */
  LostLog(String campaign, long intactVersion, Dialect dialect) {
    this.campaign = campaign;
    this.intactVersion = intactVersion;
    this.dialect = dialect;
  }

  /** Takes the sets newest first, so that each claim is logged in its last state. */
  void add(byte[] packed, long fromVersion) {
    for (KeptRow row : BufferedCommit.Contents.of(packed, dialect).rows()) {
      long seq = row.origin().seq();
      List<String> name = List.of(row.origin().user(), row.origin().key(), row.item());
      // No older set has a claim that this one made, so only the others need remembering.
      if (row instanceof KeptRow.OfClaim claim
          && (seq > fromVersion ? !logged.remove(name) : logged.add(name))) {
        (seq > intactVersion ? MISSING : CHANGED).error("{}", json(claim));
      }
    }
  }

  private String json(KeptRow.OfClaim claim) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("campaign", campaign)
        .put("user", claim.origin().user())
        .put("item", claim.item())
        .put("key", claim.origin().key())
        .put("quantity", claim.quantity())
        .put("state", claim.state().name().toLowerCase(Locale.ROOT))
        .put("reference", claim.reference())
        .put("refunded", claim.partRefunded())
        .put(
            "expiresAt",
            claim.state() == ClaimState.HELD
                ? Instant.ofEpochMilli(claim.expiresMillis()).toString()
                : null)
        .toString();
  }
}
