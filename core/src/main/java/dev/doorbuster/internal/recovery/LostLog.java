package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.sql.Dialect;
import java.util.HashSet;
import java.util.List;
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
    for (LostClaim claim : BufferedCommit.Contents.of(packed, dialect).claims()) {
      List<String> name = List.of(claim.user(), claim.key(), claim.item());
      // No older set has a claim that this one made, so only the others need remembering.
      if (claim.seq() > fromVersion ? !logged.remove(name) : logged.add(name)) {
        (claim.seq() > intactVersion ? MISSING : CHANGED).error("{}", claim.json(campaign));
      }
    }
  }
}
