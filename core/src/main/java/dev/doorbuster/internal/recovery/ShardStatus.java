package dev.doorbuster.internal.recovery;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.internal.sql.Server;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a node shows of one shard's roll.
 *
 * @param awaited the call that nodes must have answered to count as reported
 */
record ShardStatus(
    NodeRoster roll,
    boolean waits,
    long awaited,
    @Nullable Server server,
    @Nullable DoorbusterException fault) {
  Stream<LedgerStatus.Node> nodes() {
    return roll.lines.entrySet().stream()
        .map(
            line -> {
              long signedAt = line.getValue().signedAt();
              return new LedgerStatus.Node(
                  line.getKey(), time(signedAt), line.getValue().reported() >= awaited);
            });
  }

  Stream<LedgerStatus.Incident> incidents() {
    return roll.incidents.stream()
        .map(
            one ->
                new LedgerStatus.Incident(
                    one.cause,
                    Instant.ofEpochMilli(one.at),
                    time(one.endedAt),
                    one.givenUp,
                    one.changesPutBack,
                    one.campaignsWithGaps));
  }

  private static @Nullable Instant time(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }
}
