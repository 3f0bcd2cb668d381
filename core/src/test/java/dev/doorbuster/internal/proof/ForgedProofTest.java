package dev.doorbuster.internal.proof;

import static dev.doorbuster.internal.proof.Script.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Proofs whose rolls are all right, and whose last line breaks one rule. */
class ForgedProofTest {
  private static final String MUG = item("mug", 1, "1", null);
  private static final String MUGS = item("mug", 9, "1", null);
  private static final String PEN = item("pen", 9, null, null);

  private static void assertLastLineWrong(Script script, String problem) {
    script.assertLastLineWrong(problem);
  }

  private static Script oneHeld() {
    return new Script("'hold':'PT1M'", MUG).win("ann", 1, "mug", "1", "held");
  }

  private static Script oneExpired() {
    return oneHeld().at("2027-03-27T12:01:00Z").claim("expired", "1", "ann", "mug");
  }

  @Test
  void aPrizeThatHasRunOut() {
    assertLastLineWrong(
        oneHeld().draw("bo", 1, "mug", "2", null), "prize is \"mug\", but the replay gives null");
  }

  @Test
  void aPrizeWithheldThoughItCameBack() {
    assertLastLineWrong(
        oneExpired().lose("bo", 1, null), "prize is null, but the replay gives \"mug\"");
  }

  @Test
  void aUnitThatComesBackTwice() {
    assertLastLineWrong(
        oneExpired()
            .claim("cancelled", "1", "ann", "mug")
            .win("bo", 1, "mug", "2", "held")
            .draw("cy", 1, "mug", "3", null),
        "prize is \"mug\", but the replay gives null");
  }

  @Test
  void aWinPastTheCampaignsLimitWhichDoesNotCountTheFallback() {
    assertLastLineWrong(
        new Script("'userLimit':1,'fallback':'pen'", MUGS, PEN)
            .win("ann", 1, "mug", "1", "confirmed")
            .win("ann", 2, "pen", "2", "confirmed")
            .claim("refunded", "1", "ann", "mug")
            .win("ann", 3, "mug", "3", "confirmed")
            .draw("ann", 4, "mug", "4", null),
        "prize is \"mug\", but the replay gives \"pen\"");
  }

  @Test
  void aFallbackPastItsOwnLimit() {
    assertLastLineWrong(
        new Script("'fallback':'pen'", item("pen", 9, null, 1))
            .win("ann", 1, "pen", "1", "confirmed")
            .draw("ann", 2, "pen", "2", null),
        "prize is \"pen\", but the replay gives null");
  }

  @ParameterizedTest
  @CsvSource({"0, pen, mug", "1, mug, pen"})
  void theNeighboursPrizeAtTheEdgeOfARange(int beyondTheRoll, String right, String wrong) {
    long edge = new RevealedSeed(Script.SEED).roll("ann", 1) + beyondTheRoll;
    assertLastLineWrong(
        new Script(
                "",
                item("mug", 1, BigDecimal.valueOf(edge, 9).toPlainString(), null),
                item("never", 1, "0", null),
                item("pen", 1, "0.000000001", null))
            .draw("ann", 1, wrong, "1", null),
        "prize is \"" + wrong + "\", but the replay gives \"" + right + "\"");
  }

  @Test
  void aNumberSkippedToReachABetterRoll() {
    assertLastLineWrong(
        new Script("").lose("ann", 1, null).lose("ann", 3, null),
        "number is 3, but the replay gives 2");
  }

  @Test
  void aDrawBeyondRegularAndGivenChances() {
    assertLastLineWrong(
        new Script("'chances':{'total':1,'perDay':null}")
            .event("chances.given", "'user':'ann','count':1")
            .lose("ann", 1, 1)
            .lose("ann", 2, 0)
            .lose("ann", 3, 0),
        "user \"ann\" draws with no chance left");
  }

  @Test
  void aSecondDrawOnOneDayOfTheCampaignsZoneEvenIfItHas23Hours() {
    assertLastLineWrong(
        new Script("'chances':{'total':null,'perDay':1}")
            .at("2027-03-27T22:59:59.999Z")
            .lose("ann", 1, 0)
            .at("2027-03-27T23:00:00Z")
            .lose("ann", 2, 0)
            .at("2027-03-28T22:00:00Z")
            .lose("ann", 3, 0)
            .at("2027-03-29T21:59:59.999Z")
            .lose("ann", 4, 0),
        "user \"ann\" draws with no chance left");
  }

  @Test
  void aDrawWhileNotOpen() {
    assertLastLineWrong(
        new Script("").event("campaign.paused", "").lose("ann", 1, null),
        "a draw is made while the campaign is paused");
    for (String time :
        List.of("'endsAt':'2027-03-27T12:00:00Z'", "'startsAt':'2027-03-27T12:00:00.001Z'")) {
      assertLastLineWrong(
          new Script(time).lose("ann", 1, null), "a draw is made while the campaign is not open");
    }
  }

  @Test
  void oddsThatMoveAfterTheFirstDraw() {
    assertLastLineWrong(
        oneHeld().event("item.edited", "'item':" + item("mug", 1, "0.5", null)),
        "a probability changes after the first draw");
    assertLastLineWrong(
        oneHeld().event("item.added", "'item':" + PEN),
        "the list of prizes changes after the first draw");
    assertLastLineWrong(
        oneHeld().event("campaign.edited", Script.settings("'timeZone':'UTC'")),
        "the time zone changes after the first draw");
    assertLastLineWrong(
        oneHeld().event("campaign.edited", Script.settings("'fallback':'mug'")),
        "the fallback changes after the first draw");
  }

  @Test
  void oddsAboveOne() {
    assertLastLineWrong(
        new Script("", MUG, item("pen", 1, "0.000000001", null)),
        "the probabilities sum to more than 1");
  }

  @Test
  void stockThatChangesUnseenOrFallsBelowWhatWasWon() {
    assertLastLineWrong(
        oneHeld().event("item.edited", "'item':" + MUGS), "stock is 9, but the replay gives 1");
    assertLastLineWrong(
        oneHeld().event("item.adjusted", "'item':'mug','delta':-1,'stock':0"),
        "the stock falls below the 1 units won");
  }

  @Test
  void aClaimThatNoDrawGave() {
    assertLastLineWrong(
        oneHeld().claim("held", "2", "bo", "mug"),
        "an event of type \"claim.held\" cannot come here");
    assertLastLineWrong(
        oneHeld().claim("confirmed", "1", "bo", "mug"),
        "no draw gave this user this item as claim \"1\"");
    assertLastLineWrong(
        oneExpired().draw("bo", 1, "mug", "1", null), "claim \"1\" belongs to an earlier win");
  }

  @Test
  void aClaimThatMovesAsItCannot() {
    String impossible = " is not possible for claim \"1\" at this point";
    assertLastLineWrong(
        oneHeld().at("2027-03-27T12:00:59.999Z").claim("expired", "1", "ann", "mug"),
        "claim.expired" + impossible);
    assertLastLineWrong(
        oneHeld().claim("refunded", "1", "ann", "mug"), "claim.refunded" + impossible);
    assertLastLineWrong(
        oneExpired().claim("confirmed", "1", "ann", "mug"), "claim.confirmed" + impossible);
    assertLastLineWrong(
        oneExpired().win("bo", 1, "mug", "2", "held").claim("confirmed_late", "1", "ann", "mug"),
        "claim.confirmed_late" + impossible);
  }

  @Test
  void totalsThatDoNotMatch() {
    String mug = "'items':[{'id':'mug','stock':1,'held':0,'sold':1}]";
    assertLastLineWrong(
        oneHeld().event("campaign.ended", "'draws':2," + mug),
        "draws is 2, but the replay gives 1");
    assertLastLineWrong(
        oneHeld().event("campaign.ended", "'draws':1," + mug),
        "for item \"mug\", held is 0, but the replay gives 1");
  }

  @Test
  void aLineAfterTheEnd() {
    assertLastLineWrong(
        new Script("").event("campaign.ended", "'draws':0,'items':[]").lose("ann", 1, null),
        "it comes after the campaign's end");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,stock                                  | it is not one whole JSON object
          [1]                                       | it is not a JSON object
          {"format":"a","format":"b"}               | it is not one whole JSON object
          {"format":"a"} {}                         | it is not one whole JSON object
          {"id":"1"}                                | format is missing
          {"format":"doorbuster-proof","version":3} | version is 3, and this release reads 1 and 2
          ''                                        | it is missing
          """)
  void anotherKindOfFile(String line, String problem) {
    Proof proof = Script.verify(List.of(line));
    assertThat(proof.summary()).startsWith("line 1 is wrong: " + problem);
    assertThat(proof.commitment()).isNull();
  }

  @Test
  void aLineWithoutBounds() {
    assertThat(Script.verify(List.of("[" + "{},".repeat(300_000) + "{}]")).summary())
        .isEqualTo("line 1 is wrong: it holds more values than any line of a proof");
    assertThat(Script.verify(List.of("x".repeat((64 << 20) + 1))).summary())
        .isEqualTo("line 1 is wrong: it is longer than 64 MiB");
  }

  @Test
  void aProofSavedOnWindowsStillHolds() {
    List<String> lines =
        new ArrayList<>(new Script("").event("campaign.ended", "'draws':0,'items':[]").take());
    lines.add("");
    lines.replaceAll(line -> line + "\r");
    lines.set(0, "\uFEFF" + lines.get(0));
    assertThat(Script.verify(lines).summary()).contains("holds: 0 draws");
  }

  /** These 360,000 records would need over twice the heap that the verifier is given. */
  @Test
  @Tag("slow")
  void theFirstUserIsRememberedAfterMoreThanTheHeapCouldHold(@TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("proof.jsonl");
    Script script = new Script("", item("mug", 1_000_000, "1", 1));
    Files.write(file, script.take());
    for (int user = 1; user <= 120_000; user++) {
      script.win("u" + user, 1, "mug", "" + user, "confirmed");
      if (user % 10_000 == 0) {
        Files.write(file, script.take(), StandardOpenOption.APPEND);
      }
    }
    Files.write(file, script.draw("u1", 2, "mug", "x", null).take(), StandardOpenOption.APPEND);

    assertThat(SmallHeap.run(folder, 24, Verify.class, file.toString()))
        .contains("line 240003 is wrong: prize is \"mug\", but the replay gives null");
  }

  /** The program of the verifier's own JVM. */
  static final class Verify {
    private Verify() {}

    public static void main(String[] args) throws IOException {
      System.out.println(Proof.verify(Path.of(args[0])).summary());
    }
  }
}
