package dev.doorbuster.server.demo;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.WaitingRoom;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A slow room with a line of pretend visitors that never runs out, for a person to join. */
public final class StandingLine implements AutoCloseable {
  private static final int VISITORS = 40;

  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private final WaitingRoom room;

  public StandingLine(Doorbuster doorbuster, String id) {
    Settings settings =
        Settings.sale()
            .name("Demo drop")
            .test(true)
            .startsAt(Instant.now().plusSeconds(20))
            .room(Room.perMinute(60).withPage(null, null, "The others in this line are pretend."))
            .build();
    doorbuster.create(id, settings, List.of(ItemSpec.of("phone", 500)), Demo.NOTE);
    room = doorbuster.room(id);
    for (int i = 0; i < VISITORS; i++) {
      visit(null);
    }
  }

  /** One who is let in joins again. */
  private void visit(@Nullable String ticket) {
    var unused =
        room.visit(ticket, null)
            .thenAccept(
                visit -> {
                  String next =
                      visit.pass() == null && visit.state() != RoomVisit.State.EXPIRED
                          ? visit.ticket()
                          : null;
                  var unusedTimer =
                      clock.schedule(
                          () -> visit(next),
                          next == null ? 0 : visit.retryAfter().toMillis(),
                          TimeUnit.MILLISECONDS);
                });
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
