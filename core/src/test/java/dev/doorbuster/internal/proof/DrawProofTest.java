package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Drawn;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Soon;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Proofs of draws that the engine really made. */
class DrawProofTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Note NOTE = Note.because("private reason").by("private actor");

  private static TestDatabase database;
  private static Doorbuster doorbuster;
  private static Lottery story;
  private static List<String> lines;

  /** Every roll hits the one phone, so each kind of event happens whatever the seed is. */
  @BeforeAll
  static void runADraw() throws IOException {
    database = Database.SQLITE.fresh();
    doorbuster = Doorbuster.builder().ledger(database.dataSource()).build();
    Settings settings = Settings.draw().chancesTotal(2).hold(Duration.ofMillis(1)).build();
    doorbuster.create("story", settings, List.of(prize("phone", 1, "0.5")));
    story = doorbuster.lottery("story");
    story.addItems(List.of(ItemSpec.of("coupon", 3).withName("优惠券 \"5\"")), NOTE);
    story.editItem("phone", item -> item.withProbability(BigDecimal.ONE), NOTE);
    story.edit(s -> s.toBuilder().fallback("coupon").userLimit(1).build(), NOTE);

    story.cancel(expired(win("ann", "private-1")));
    story.confirm(ConfirmRequest.of(expired(win("ann", "private-2"))).withIfAvailable(true));
    story.edit(s -> s.toBuilder().hold(Duration.ofHours(1)).build(), NOTE);
    story.adjust(AdjustmentRequest.delta("phone", 1, "private-3").withNote(NOTE));
    story.giveChances("ann", 2, "private-4", NOTE);
    assertThat(win("ann", "private-5").item()).isEqualTo("coupon");
    String refunded = win("张伟", "private-6").id();
    story.pause(NOTE);
    story.confirm(refunded);
    story.cancel(CancelRequest.of(refunded).withRefund(true));
    story.resume(NOTE);
    story.cancel(win("bo", "private-7").id());
    IntStream.range(0, 6).forEach(i -> story.draw(DrawRequest.of("u" + i, "private-8")));
    story.end(NOTE);
    lines = proofOf(story);
  }

  @AfterAll
  static void stop() {
    doorbuster.close();
    database.close();
  }

  @Test
  void aDrawWithEveryKindOfEventHolds(@TempDir Path folder) throws IOException {
    Proof proof = Proof.verify(Files.write(folder.resolve("proof.jsonl"), lines));

    assertThat(proof.valid()).as(proof.summary()).isTrue();
    assertThat(proof.campaign()).isEqualTo("story");
    assertThat(proof.commitment()).isEqualTo(story.get().commitment());
    assertThat(proof.draws()).isEqualTo(11);
    assertThat(proof.wins()).isEqualTo(8);
    assertThat(lines.stream().skip(1).map(line -> parse(line).get("type").asText()).distinct())
        .containsExactlyInAnyOrder(
            ("campaign.created campaign.edited campaign.paused campaign.resumed campaign.ended"
                    + " item.added item.edited item.adjusted claim.held claim.confirmed"
                    + " claim.confirmed_late claim.cancelled claim.refunded claim.expired"
                    + " draw.made chances.given")
                .split(" ", -1));
  }

  @Test
  void aPlainWheelHasTheCurrentVersionToo() {
    assertThat(lines.get(0)).startsWith("{\"format\":\"doorbuster-proof\",\"version\":2,");
  }

  @Test
  void keysActorsAndReasonsStayOut() {
    assertThat(lines).noneMatch(line -> line.contains("private"));
  }

  @Test
  void whatHappensAfterTheEndLeavesTheProofAsItWas() throws IOException {
    long version = story.get().version();
    story.confirm(win("ann", "private-5").id());
    assertThat(story.get().version()).isGreaterThan(version);
    assertThat(proofOf(story)).isEqualTo(lines);
  }

  @Test
  void anyResultChangedIsNamed() {
    int draws = 0;
    for (int i = 0; i < lines.size(); i++) {
      ObjectNode draw = parse(lines.get(i));
      if (draw.has("roll")) {
        draws++;
        for (String prize : new String[] {"phone", "coupon", null}) {
          if (!String.valueOf(prize).equals(draw.get("prize").asText())) {
            assertWrongAt(i, changed(i, line -> line.put("prize", prize)));
          }
        }
        assertWrongAt(i, changed(i, line -> line.put("roll", draw.get("roll").asInt() ^ 1)));
        assertWrongAt(i, changed(i, line -> line.put("user", "friend")));
      }
    }
    assertThat(draws).isEqualTo(11);
  }

  @Test
  void anyLineRemovedOrRepeatedIsNamed() {
    for (int i = 0; i < lines.size(); i++) {
      List<String> fewer = new ArrayList<>(lines);
      fewer.remove(i);
      assertWrongAt(i, fewer);
      List<String> more = new ArrayList<>(lines);
      more.add(i, lines.get(i));
      assertWrongAt(i + 1, more);
    }
  }

  @Test
  void aTailCutOffAnywhereIsNamed() {
    for (int i = 0; i < lines.size(); i++) {
      List<String> start = new ArrayList<>(lines.subList(0, i));
      assertWrongAt(i, start);
      start.add(lines.get(i).substring(0, lines.get(i).length() - 1));
      assertWrongAt(i, start);
    }
  }

  @Test
  void anotherSeedFailsAtOnceOrWithItsOwnCommitmentAtTheFirstRoll() {
    assertWrongAt(0, changed(0, line -> line.put("seed", Script.SEED)));
    String commitment = new RevealedSeed(Script.SEED).commitment();
    assertWrongAt(
        (int) lines.stream().takeWhile(line -> !line.contains("draw.made")).count(),
        changed(0, line -> line.put("seed", Script.SEED).put("commitment", commitment)));
  }

  @Test
  void aDamagedByteNeverCrashesTheVerifier() {
    Random random = new Random(1);
    int wrong = 0;
    for (int i = 0; i < 500; i++) {
      List<String> damaged = new ArrayList<>(lines);
      int place = random.nextInt(lines.size());
      char[] line = lines.get(place).toCharArray();
      line[random.nextInt(line.length)] = "09-e.\"Zx{".charAt(random.nextInt(9));
      damaged.set(place, new String(line));
      wrong += Script.verify(damaged).valid() ? 0 : 1;
    }
    // Names, and times on which nothing turns, can change unnoticed.
    assertThat(wrong).isGreaterThan(400);
  }

  @Test
  void thereIsNoProofBeforeTheEndOrOfASale() {
    doorbuster.create("open", Settings.draw().build(), List.of(prize("mug", 1, "1")));
    doorbuster.create("sale", Settings.sale().build(), List.of(ItemSpec.of("mug", 1)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatExceptionOfType(DoorbusterException.class)
        .isThrownBy(() -> doorbuster.lottery("open").writeProof(out))
        .matches(e -> e.code() == Code.NOT_ENDED);
    assertThatExceptionOfType(DoorbusterException.class)
        .isThrownBy(() -> doorbuster.lottery("sale").writeProof(out))
        .matches(e -> e.code() == Code.INVALID);
    assertThat(out.size()).isZero();
  }

  @Test
  void aDrawThatEndsByTheClockHasAProof() throws IOException {
    doorbuster.create("timed", Settings.draw().build(), List.of(prize("mug", 1, "0.000000001")));
    Lottery timed = doorbuster.lottery("timed");
    timed.draw(DrawRequest.of("ann", "k"));
    Soon.end(timed, 300);
    Await.until(() -> timed.get().seed() != null);
    assertThat(Script.verify(proofOf(timed)).summary())
        .contains(
            "holds: 1 draws", "Unchecked, since no published hash covers them: the campaign's id");
  }

  /** The engine's rules and the verifier's were written apart, and must agree on any history. */
  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aBusyDrawHolds(Database kind) throws IOException {
    try (TestDatabase ledger = kind.fresh();
        Doorbuster node = Doorbuster.builder().ledger(ledger.dataSource()).build()) {
      node.create(
          "busy",
          Settings.draw().timeZone(ZoneId.of("Asia/Shanghai")).fallback("coupon").build(),
          List.of(
              prize("phone", 5, "0.2").withUserLimit(1),
              prize("coupon", 150, "0.1").withUserLimit(4),
              prize("mug", 40, "0.35")));
      Lottery busy = node.lottery("busy");
      Random random = new Random(kind.name().hashCode());
      List<String> claims = new ArrayList<>();
      long drawn = 0;
      for (int round = 0; round < 60; round++) {
        List<CompletableFuture<DrawResult>> draws = new ArrayList<>();
        List<CompletableFuture<?>> moves = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
          DrawRequest request = DrawRequest.of("u" + random.nextInt(20 + round), round + "-" + i);
          draws.add(busy.drawAsync(request).toCompletableFuture());
          if (i % 2 == 0 && !claims.isEmpty()) {
            String claim = claims.get(random.nextInt(claims.size()));
            moves.add(
                random.nextInt(3) == 0
                    ? busy.cancelAsync(CancelRequest.of(claim).withRefund(true))
                        .toCompletableFuture()
                    : busy.confirmAsync(ConfirmRequest.of(claim).withIfAvailable(true))
                        .toCompletableFuture());
          }
        }
        operate(busy, random, round);
        moves.forEach(CompletableFuture::join);
        for (CompletableFuture<DrawResult> result : draws) {
          if (result.join() instanceof Drawn made) {
            drawn++;
            if (made.draw().claim() != null) {
              claims.add(made.draw().claim().id());
            }
          }
        }
      }
      busy.end(NOTE);

      Proof proof = Script.verify(proofOf(busy));
      assertThat(proof.valid()).as(proof.summary()).isTrue();
      assertThat(proof.draws()).isEqualTo(drawn).isGreaterThan(200);
      assertThat(proof.wins()).isEqualTo(claims.size());
    }
  }

  private static void operate(Lottery lottery, Random random, int round) {
    String item = List.of("phone", "coupon", "mug").get(random.nextInt(3));
    lottery.adjust(AdjustmentRequest.delta(item, 1 + random.nextInt(8), "a" + round));
    lottery.giveChances("u" + random.nextInt(20), 1 + random.nextInt(3), "g" + round, NOTE);
    Long itemLimit = limit(random, 5);
    lottery.editItem(item, spec -> spec.withUserLimit(itemLimit), NOTE);
    Settings next =
        lottery.get().settings().toBuilder()
            .userLimit(limit(random, 4))
            .chancesTotal(limit(random, 20 + round))
            .chancesPerDay(limit(random, 20 + round))
            .hold(random.nextInt(4) == 0 ? null : Duration.ofMillis(1 + random.nextInt(200)))
            .build();
    lottery.edit(settings -> next, NOTE);
    if (round % 10 == 5) {
      lottery.pause(NOTE);
    } else {
      lottery.resume(NOTE);
    }
  }

  private static Long limit(Random random, int max) {
    return random.nextInt(3) == 0 ? null : Long.valueOf(1 + random.nextInt(max));
  }

  private static ItemSpec prize(String id, long stock, String probability) {
    return ItemSpec.of(id, stock).withProbability(new BigDecimal(probability));
  }

  private static Claim win(String user, String key) {
    return ((Drawn) story.draw(DrawRequest.of(user, key))).draw().claim();
  }

  /** Waits for the hold to run out. A confirm that comes too late makes the ledger say so. */
  private static String expired(Claim claim) {
    Await.until(() -> Instant.now().isAfter(claim.expiresAt().plusMillis(5)));
    story.confirm(claim.id());
    assertThat(story.findClaim(claim.id()).orElseThrow().state()).isEqualTo(ClaimState.EXPIRED);
    return claim.id();
  }

  private static List<String> proofOf(Lottery lottery) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    lottery.writeProof(out);
    return out.toString(UTF_8).lines().toList();
  }

  private static ObjectNode parse(String line) {
    try {
      return (ObjectNode) JSON.readTree(line);
    } catch (IOException e) {
      throw new AssertionError(line, e);
    }
  }

  private static List<String> changed(int index, Consumer<ObjectNode> change) {
    ObjectNode line = parse(lines.get(index));
    change.accept(line);
    List<String> all = new ArrayList<>(lines);
    all.set(index, line.toString());
    return all;
  }

  private static void assertWrongAt(int index, List<String> file) {
    Proof proof = Script.verify(file);
    assertThat(proof.wrongLine()).as(proof.summary()).isEqualTo(index + 1);
    assertThat(proof.valid()).isFalse();
  }
}
