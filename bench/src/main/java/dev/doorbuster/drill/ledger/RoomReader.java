package dev.doorbuster.drill.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.drill.history.RoomRecord;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads what the ledger has of a round's waiting room. */
public final class RoomReader {
  private RoomReader() {}

  public static RoomRecord endAndRead(TestDatabase database, List<RoomRecord.Handed> handed) {
    try (Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      CampaignHandle room = doorbuster.campaign(RoomRecord.CAMPAIGN);
      Await.until(
          "the room to end",
          Duration.ofMinutes(2),
          () -> room.end(Note.none()).state() == CampaignState.ENDED);
      List<RoomRecord.Step> steps = new ArrayList<>();
      for (List<Event> page = room.events(0, 1000);
          !page.isEmpty();
          page = room.events(page.get(page.size() - 1).seq(), 1000)) {
        for (Event event : page) {
          long at = event.at().toEpochMilli();
          if (event.data() instanceof Claim claim) {
            String[] pass = requireNonNullElse(claim.reference(), "@0").split("@", -1);
            steps.add(
                new RoomRecord.Step(
                    event.seq(), at, claim.user(), pass[0], Long.parseLong(pass[1])));
          } else if (event.data() instanceof Map<?, ?> data
              && data.get("passExpiresAt") instanceof Instant until) {
            steps.add(new RoomRecord.Step(event.seq(), at, "", "", until.toEpochMilli()));
          }
        }
      }
      return new RoomRecord(steps, handed, room.audit().violations());
    }
  }
}
