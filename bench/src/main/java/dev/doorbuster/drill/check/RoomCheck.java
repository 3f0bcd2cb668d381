package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.RoomRecord;
import dev.doorbuster.drill.history.RoomRecord.Handed;
import dev.doorbuster.drill.history.RoomRecord.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds a waiting room to its pace and its open passes, and each pass to one ticket and one owner.
 *
 * @param intact whether the ledger has all that was ever committed
 */
record RoomCheck(RoomRecord room, boolean intact, Findings findings) {
  private static final int BURST = RoomRecord.PER_MINUTE / 30;

  void run() {
    room.auditFindings().forEach(this::broken);
    replay();
    if (intact) {
      checkHanded();
    }
  }

  private void replay() {
    List<Long> admittedAt = new ArrayList<>();
    List<Long> openUntil = new ArrayList<>();
    Map<String, String> owners = new HashMap<>();
    long last = 0;
    for (Step step : room.steps()) {
      if (step.atMillis() < last) {
        // The database's clock was put right, and earlier times say nothing of these.
        admittedAt.clear();
        openUntil.clear();
      }
      last = step.atMillis();
      openUntil.removeIf(until -> until <= step.atMillis());
      if (step.user().isEmpty()) {
        admittedAt.add(step.atMillis());
        checkPace(admittedAt, step);
        openUntil.add(step.passExpiresAtMillis());
        if (openUntil.size() > RoomRecord.ACTIVE_MAX) {
          broken("change " + step.seq() + " makes " + openUntil.size() + " open passes");
        }
      } else if (step.pass().isEmpty() || step.passExpiresAtMillis() <= step.atMillis()) {
        broken("change " + step.seq() + " is a claim with no valid pass");
      } else if (owners.putIfAbsent(step.pass(), step.user()) == null) {
        openUntil.remove(Long.valueOf(step.passExpiresAtMillis()));
      } else if (!step.user().equals(owners.get(step.pass()))) {
        broken(
            "pass "
                + step.pass()
                + " served both "
                + owners.get(step.pass())
                + " and "
                + step.user());
      }
    }
  }

  private void checkPace(List<Long> admittedAt, Step step) {
    for (int count = 1; count <= Math.min(admittedAt.size(), RoomRecord.PER_MINUTE + 1); count++) {
      long millis = step.atMillis() - admittedAt.get(admittedAt.size() - count);
      if (millis < 60_000
          && count
              > Math.min(RoomRecord.PER_MINUTE, BURST + millis * RoomRecord.PER_MINUTE / 60_000)) {
        broken("change " + step.seq() + " makes " + count + " admissions in " + millis + " ms");
        return;
      }
    }
  }

  /**
   * An event does not say whom it admitted, so passes are matched to events by when they run out.
   */
  private void checkHanded() {
    Set<String> tickets = new HashSet<>();
    List<Long> stored =
        new ArrayList<>(
            room.steps().stream()
                .filter(step -> step.user().isEmpty())
                .map(Step::passExpiresAtMillis)
                .toList());
    for (Handed handed : new LinkedHashSet<>(room.handed())) {
      if (!tickets.add(handed.ticket())) {
        broken("one ticket earned a second pass, " + handed.pass());
      }
      if (!stored.remove(Long.valueOf(handed.expiresAtMillis()))) {
        findings.broken(
            Promise.GRANT_IS_DURABLE,
            "pass " + handed.pass() + " was given out, and is not in the ledger");
      }
    }
  }

  private void broken(String evidence) {
    findings.broken(Promise.ROOM_HOLDS, evidence);
  }
}
