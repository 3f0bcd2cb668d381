package dev.doorbuster.drill.history;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the checker needs to judge one round. */
public record History(
    List<Call> calls,
    List<Ledger> ledgers,
    List<Quota> quotas,
    List<Injection> faults,
    @Nullable Loss loss,
    RoomRecord room) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A fixed-window rate limit on one key. */
  public record Quota(String policy, long limit, long windowMicros) {}

  /** A fault, from its start to its repair. */
  public record Injection(String fault, long fromMicros, long toMicros) {}

  public History(
      List<Call> calls, List<Ledger> ledgers, List<Quota> quotas, List<Injection> faults) {
    this(calls, ledgers, quotas, faults, null, RoomRecord.NONE);
  }

  public History endingIn(@Nullable Loss end) {
    return new History(calls, ledgers, quotas, faults, end, room);
  }

  public History with(RoomRecord ofRoom) {
    return new History(calls, ledgers, quotas, faults, loss, ofRoom);
  }

  public static History read(Path file) throws IOException {
    return JSON.readValue(file.toFile(), History.class);
  }

  public void write(Path file) throws IOException {
    JSON.writeValue(file.toFile(), this);
  }
}
