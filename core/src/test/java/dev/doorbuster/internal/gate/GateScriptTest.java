package dev.doorbuster.internal.gate;

import static dev.doorbuster.internal.gate.GateScriptCall.ADMIT;
import static dev.doorbuster.internal.gate.GateScriptCall.GONE;
import static dev.doorbuster.internal.gate.GateScriptCall.WAIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The gate's script alone, with no view or ledger around it. */
class GateScriptTest {
  @AutoClose
  private static final RedisLink LINK = RedisLink.open(Rig.patient(RedisServer.shared().uri()));

  private final String prefix = "doorbuster:{" + UUID.randomUUID() + "}:";
  private final String item = prefix + "item:1";

  @Test
  void tenUnitsAdmitTenOfTwelveRequestsFromSeveralCallers() {
    List<CompletableFuture<byte[]>> replies =
        IntStream.rangeClosed(1, 4)
            .mapToObj(node -> ask(1, 10, 0, 1, 1, 1).send(LINK, prefix, node, 1, null))
            .toList();

    List<Long> answers = replies.stream().flatMap(reply -> answers(reply.join()).stream()).toList();

    assertThat(answers).filteredOn(answer -> answer == ADMIT).hasSize(10);
    assertThat(answers).filteredOn(answer -> answer == WAIT).hasSize(2);
  }

  @Test
  void theSameCallRunTwiceReservesAndPaysOnce() {
    Rule twice = Rule.of(Algorithm.FIXED_WINDOW, 2, Duration.ofHours(1));
    GateScriptCall call = ask(1, 3, 0);
    call.request(1, 2, prefix + "user:ann", 1);

    assertThat(answers(call.send(LINK, prefix, 1, 1, twice).join())).containsExactly(ADMIT);
    assertThat(answers(call.send(LINK, prefix, 1, 1, twice).join())).containsExactly(ADMIT);

    GateScriptCall next = ask(1, 3, 0);
    next.request(1, 1, prefix + "user:ann", 1);
    next.request(1, 1, null, 1);
    next.request(0, 0, prefix + "user:ann", 1);
    List<Long> answers = answers(next.send(LINK, prefix, 2, 1, twice).join());
    assertThat(answers).startsWith(ADMIT, WAIT);
    assertThat(answers.get(2)).isBetween(3_000_000L, 3_600_000L);
  }

  @ParameterizedTest
  @EnumSource
  void everyUserOfABatchHasACounterOfTheirOwn(Algorithm algorithm) {
    Rule twice = Rule.of(algorithm, 2, Duration.ofHours(1));
    RedisServer.shared().command("HSET", prefix + "user:dan", "a", "stranger");
    GateScriptCall call = ask(1, 0, 0);
    for (String user : "ann bob bob ann cyd dan dan bob ann dan cyd cyd".split(" ", -1)) {
      call.request(0, 0, prefix + "user:" + user, 1);
    }

    assertThat(answers(call.send(LINK, prefix, 1, 1, twice).join()))
        .extracting(answer -> answer == ADMIT)
        .containsExactly(
            true, true, true, true, true, true, true, false, false, false, true, false);
  }

  @Test
  void aCallThatWasOvertakenChangesNothing() {
    send(1, 2, ask(1, 3, 0, 3));

    assertThat(send(1, 1, ask(1, 3, 0))).isEmpty();

    assertThat(send(2, 1, ask(1, 3, 0, 1))).containsExactly(WAIT);
  }

  @Test
  void theNewerMirrorWinsAndASettledTicketFreesItsUnits() {
    assertThat(send(1, 1, ask(1, 5, 0, 4))).containsExactly(ADMIT);
    assertThat(send(2, 1, ask(1, 5, 0, 2, 6))).containsExactly(WAIT, GONE);

    send(1, 2, ask(2, 3, 0));

    assertThat(send(2, 2, ask(1, 5, 0, 4, 3, 1))).containsExactly(GONE, ADMIT, WAIT);
  }

  @Test
  void theTicketOfANodeThatDiedLapsesAndSoDoesAMirrorThatNobodyConfirms() {
    send(1, 1, ask(99, 1, 0, 1));
    assertThat(send(2, 1, ask(1, 2, 0, 1, 2))).containsExactly(WAIT, GONE);

    AtomicLong number = new AtomicLong(1);
    Await.until(
        "both have lapsed, although another node keeps the key alive",
        () -> send(2, number.incrementAndGet(), ask(1, 2, 0, 2)).equals(List.of(ADMIT)));
  }

  @ParameterizedTest
  @CsvSource({"SET, 7", "SET, 0123456789abcdef0123456789abcdef", "RPUSH, x", "SADD, x"})
  void whateverElseIsUnderItsKeysCountsAsNothing(String command, String value) {
    RedisServer.shared().command(command, item, value);
    RedisServer.shared().command(command, prefix + "reply:1", value);

    assertThat(send(1, 1, ask(1, 1, 0, 1, 1))).containsExactly(ADMIT, WAIT);
    assertThat(Long.parseLong(RedisServer.shared().command("PTTL", item))).isNotEqualTo(-1);
  }

  private GateScriptCall ask(long version, long available, long ticket, int... quantities) {
    GateScriptCall admission = new GateScriptCall(1, 16);
    int place = admission.item(item.getBytes(UTF_8), version, available, ticket);
    for (int quantity : quantities) {
      admission.request(place, quantity, null, 1);
    }
    return admission;
  }

  private List<Long> send(long node, long number, GateScriptCall admission) {
    return answers(admission.send(LINK, prefix, node, number, null).join());
  }

  private static List<Long> answers(byte[] reply) {
    return IntStream.range(0, GateScriptCall.answers(reply))
        .mapToObj(i -> GateScriptCall.answer(reply, i))
        .toList();
  }
}
