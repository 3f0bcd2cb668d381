package dev.doorbuster.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.RoomVisit.State;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.util.concurrent.CompletionException;

/** The steps of a visitor to the test's campaign. */
abstract class RoomVisits extends Cases {
  static final Room ROOMY = Room.perMinute(6000);

  RoomVisits(Rig rig) {
    super(rig);
  }

  RoomVisit visit(Doorbuster node, String ticket, String joinToken) {
    try {
      return node.room(id).visit(ticket, joinToken).toCompletableFuture().join();
    } catch (CompletionException e) {
      throw (RuntimeException) e.getCause();
    }
  }

  RoomVisit join() {
    return visit(nodeA, null, null);
  }

  RoomVisit until(State state, Doorbuster node, RoomVisit earlier) {
    RoomVisit[] last = {null};
    Await.eventually(
        () -> {
          last[0] = visit(node, earlier.ticket(), null);
          assertThat(last[0].state()).isEqualTo(state);
        });
    return last[0];
  }

  String pass() {
    return until(State.ADMITTED, nodeA, join()).pass();
  }

  boolean admits(String pass) {
    return nodeA.room(id).admits(pass).toCompletableFuture().join();
  }

  void setRoom(Room room) {
    a.edit(settings -> settings.toBuilder().room(room).build(), NONE);
  }
}
