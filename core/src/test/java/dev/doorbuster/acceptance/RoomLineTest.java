package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.RoomVisit.State;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Standing in line takes seconds, and is the same on every database. */
class RoomLineTest extends RoomVisits {
  @AutoClose private static final Rig RIG = new Rig(Database.SQLITE.fresh());

  RoomLineTest() {
    super(RIG);
  }

  @Test
  @Tag("slow")
  void aUnitThatComesBackLetsTheNextInAndAPassRunsOut() {
    open(Settings.sale().hold(LONG_HOLD).room(ROOMY.withPerUnit(1)), 1);
    String pass = pass();
    RoomVisit second = join();
    assertThat(List.of(second.state(), second.position(), second.available()))
        .containsExactly(State.WAITING, 1L, 1L);

    Claim claim = granted(a.claim(phone("ann").withPass(pass)));
    until(State.ALL_HELD, nodeB, second);
    assertThat(b.roomStatus().boundBy()).isEqualTo(RoomStatus.Bound.STOCK);
    setRoom(ROOMY.withPerUnit(1).withPass(Duration.ofMillis(1)));
    a.cancel(claim.id());
    refused(Code.PASS_REQUIRED, a.claim(phone("ann", "again").withPass(pass)));

    until(State.EXPIRED, nodeB, second);
    Await.until("its place is free", () -> b.roomStatus().active() == 0);
    assertThat(b.roomStatus().admitted()).isEqualTo(2);
  }
}
