package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.rig.Answers.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input is refused where the request is made, with the field's name. */
class BadInputTest {
  private static final ClaimRequest CLAIM = ClaimRequest.of("ann", "phone", "k");

  @ParameterizedTest
  @ValueSource(longs = {-2, 0, 1_000_001, 1L << 31, (1L << 32) + 1})
  void aQuantityOutOfRange(long quantity) {
    assertInvalid("quantity", () -> CLAIM.withQuantity(quantity));
  }

  static Stream<String> badTexts() {
    return Stream.of(
        null,
        "",
        " ann",
        "ann ",
        "ann\u3000",
        "a\nb",
        "a\0b",
        "a\u007fb",
        "a\u0085b",
        "\ud83d",
        "x".repeat(129),
        "鲍".repeat(43));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badTexts")
  void aUserReferenceOrActorThatIsNotPlainText(String text) {
    assertInvalid("user", () -> ClaimRequest.of(text, "phone", "k"));
    assertInvalid("user", () -> DrawRequest.of(text, "k"));
    if (text != null) {
      assertInvalid("reference", () -> CLAIM.withReference(text));
      assertInvalid("actor", () -> Note.none().by(text));
    }
  }

  @Test
  void aKeyThatIsNotPrintableAscii() {
    for (String key : Arrays.asList(null, "", "é", "a\tb", "x".repeat(129))) {
      assertInvalid("key", () -> ClaimRequest.of("ann", "phone", key));
      assertInvalid("key", () -> AdjustmentRequest.delta("phone", 1, key));
    }
  }

  @Test
  void anIdOutsideItsAlphabet() {
    for (String id :
        Arrays.asList(null, "", "-a", ".a", "a b", "a/b", "{a}", "é", "x".repeat(65))) {
      assertInvalid("campaign", () -> Inputs.id("campaign", id));
    }
    for (String id : List.of("", ".", "..", " a", "a\n", "x".repeat(129), "茅".repeat(43))) {
      assertInvalid("id", () -> ItemSpec.of(id, 1));
      assertInvalid("item", () -> ClaimRequest.of("ann", id, "k"));
    }
    for (String id : List.of("a/b c", "茅台 500ml", "{x}", "...", "x".repeat(128))) {
      assertThat(ItemSpec.of(id, 1).id()).isEqualTo(id);
    }
    assertThat(ItemSpec.of("9aZ._-" + "x".repeat(58), 0).id()).hasSize(64);
  }

  @Test
  void numbersOutOfRange() {
    assertInvalid("stock", () -> ItemSpec.of("phone", -1));
    assertInvalid("stock", () -> ItemSpec.of("phone", 1_000_000_000_001L));
    assertInvalid("delta", () -> AdjustmentRequest.delta("phone", 0, "k"));
    assertInvalid("delta", () -> AdjustmentRequest.delta("phone", Long.MIN_VALUE, "k"));
    assertInvalid("userLimit", () -> Settings.sale().userLimit(0));
    assertInvalid("userLimit", () -> ItemSpec.of("phone", 1).withUserLimit(0));
    assertInvalid("chances.perDay", () -> Settings.draw().chancesPerDay(0));
    assertInvalid("chances.total", () -> Settings.draw().chancesTotal(-1));
    assertInvalid("hold", () -> Settings.sale().hold(Duration.ZERO));
    assertInvalid("limit", () -> Query.all().withLimit(1_001));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-0.1", "1.000000001", "0.0000000001", "0.1234567891"})
  void aProbabilityThatIsNotAnExactShare(String probability) {
    assertInvalid(
        "probability", () -> ItemSpec.of("phone", 1).withProbability(new BigDecimal(probability)));
  }

  @Test
  void settingsThatContradictEachOther() {
    Instant noon = Instant.parse("2030-01-01T12:00:00Z");
    assertInvalid("endsAt", () -> Settings.sale().startsAt(noon).endsAt(noon).build());
    assertInvalid("chances", () -> Settings.sale().chancesTotal(1).build());
    assertInvalid("fallback", () -> Settings.sale().fallback("coupon").build());
  }

  private static void assertInvalid(String field, Runnable call) {
    DoorbusterException failure = fails(INVALID, call::run);
    assertThat(failure.field()).isEqualTo(field);
    assertThat(failure.getMessage()).startsWith(field).doesNotContain("\n");
  }
}
