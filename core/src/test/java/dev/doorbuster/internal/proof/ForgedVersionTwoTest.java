package dev.doorbuster.internal.proof;

import static dev.doorbuster.internal.proof.Script.item;
import static dev.doorbuster.internal.proof.Script.more;
import static dev.doorbuster.internal.proof.Script.settings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** For each thing that version 2 adds: a history that is right until its last line. */
class ForgedVersionTwoTest {
  private static final String MUG = item("mug", 9, "1", null);
  private static final String PEN = item("pen", 9, null, null);
  private static final String CAP = item("cap", 9, null, null);
  private static final String NOON = "2027-03-27T12:00:00Z";
  private static final String NO_MUG = "prize is \"mug\", but the replay gives null";
  private static final String WITHHELD = "prize is null, but the replay gives \"mug\"";
  private static final String PAUSED_ONLY = "'oddsEdits':'paused_only'";

  private static Script wheel(String settings, String... items) {
    return new Script(2, settings, items);
  }

  private static String daily(String rest) {
    return more(MUG, "'release':{'from':'" + NOON + "','every':'PT24H','units':1" + rest + "}");
  }

  private static Script oneWon(String settings, String... items) {
    return wheel(settings, items)
        .win("ann", 1, "mug", "1", settings.contains("'hold'") ? "held" : "confirmed");
  }

  @Test
  void aPrizeOutsideItsWindow() {
    String mug = more(MUG, "'startsAt':'2027-03-27T12:00:01Z','endsAt':'2027-03-27T12:00:02Z'");
    wheel("", mug).draw("ann", 1, "mug", "1", null).assertLastLineWrong(NO_MUG);
    wheel("", mug)
        .at("2027-03-27T12:00:01Z")
        .win("ann", 1, "mug", "1", "confirmed")
        .at("2027-03-27T12:00:02Z")
        .draw("ann", 2, "mug", "2", null)
        .assertLastLineWrong(NO_MUG);
  }

  @Test
  void aUnitBeforeItsReleaseOnADayOf23Hours() {
    oneWon("", daily(""))
        .at("2027-03-28T10:59:59.999Z")
        .draw("bo", 1, "mug", "2", null)
        .assertLastLineWrong(NO_MUG);
    oneWon("", daily(""))
        .at("2027-03-28T11:00:00Z")
        .lose("bo", 1, null)
        .assertLastLineWrong(WITHHELD);
  }

  @ParameterizedTest
  @CsvSource({"'', 82800000", "2027-03-27T13:00:00Z, 3600000"})
  void aUnitBeforeItsSecretMomentOrWithheldAtIt(String endsAt, long periodMillis) {
    String settings = endsAt.isEmpty() ? "" : "'endsAt':'" + endsAt + "'";
    Instant moment =
        Instant.parse(NOON).plusMillis(new RevealedSeed(Script.SEED).delay("mug", 1, periodMillis));
    wheel(settings, daily(",'secret':true"))
        .at(moment.minusMillis(1).toString())
        .draw("ann", 1, "mug", "1", null)
        .assertLastLineWrong(NO_MUG);
    wheel(settings, daily(",'secret':true"))
        .at(moment.toString())
        .lose("ann", 1, null)
        .assertLastLineWrong(WITHHELD);
  }

  @Test
  void aUnitThatWasWrittenOff() {
    Supplier<Script> refunded =
        () -> oneWon("", daily("")).claim("refunded", "1", "ann", "mug").with("'restock':false");
    refunded
        .get()
        .event("item.adjusted", "'item':'mug','delta':-1,'stock':8")
        .draw("bo", 1, "mug", "2", null)
        .assertLastLineWrong(NO_MUG);
    refunded
        .get()
        .lose("bo", 1, null)
        .assertLastLineWrong("type is \"draw.made\", but the replay gives \"item.adjusted\"");
    refunded
        .get()
        .event("item.adjusted", "'item':'mug','delta':1,'stock':10")
        .assertLastLineWrong("delta is not -1, for the unit that is written off");
  }

  @Test
  void aWinPastALimitOnATagOrADay() {
    String limit = "'limits':[{'id':'l','tag':'t','max':1,'every':'day'}]";
    oneWon(limit, more(MUG, "'tags':['t']"))
        .at("2027-03-27T23:00:00Z")
        .win("ann", 2, "mug", "2", "confirmed")
        .claim("refunded", "1", "ann", "mug")
        .draw("ann", 3, "mug", "3", null)
        .assertLastLineWrong(NO_MUG);
    oneWon(limit, more(MUG, "'tags':['other']")).lose("ann", 2, null).assertLastLineWrong(WITHHELD);
  }

  @Test
  void anAllowanceThatRefillsThoughItMustNot() {
    oneWon("'hold':'PT1S','limits':[{'id':'l','max':1,'refill':false}]", MUG)
        .at("2027-03-27T12:00:01Z")
        .claim("expired", "1", "ann", "mug")
        .lose("ann", 2, null)
        .claim("confirmed_late", "1", "ann", "mug")
        .claim("refunded", "1", "ann", "mug")
        .draw("ann", 3, "mug", "3", null)
        .assertLastLineWrong(NO_MUG);
  }

  @Test
  void aLimitThatCountsFromBeforeItWasAddedOrChangesItsMeaning() {
    String limit = "'limits':[{'id':'l','max':1}]";
    oneWon("", MUG)
        .event("campaign.edited", settings(limit))
        .lose("ann", 2, null)
        .assertLastLineWrong(WITHHELD);
    oneWon(limit, MUG)
        .event("campaign.edited", settings("'limits':[{'id':'l','max':1,'every':'day'}]"))
        .assertLastLineWrong("limit \"l\" changes in more than its max");
    oneWon(limit, MUG)
        .event("item.edited", "'item':" + more(MUG, "'tags':['t']"))
        .assertLastLineWrong("the tags of a prize change after it was won");
  }

  @Test
  void theOddsOfAnotherTier() {
    String mug = more(item("mug", 9, null, null), "'tiers':{'vip':1}");
    wheel("'tiers':['vip']", mug)
        .lose("ann", 1, null)
        .lose("ann", 2, null)
        .with("'tier':'vip'")
        .assertLastLineWrong(WITHHELD);
    wheel("'tiers':['vip']", mug)
        .lose("ann", 1, null)
        .with("'tier':'gold'")
        .assertLastLineWrong("there is no tier \"gold\"");
    wheel("'tiers':['vip']", mug, item("pen", 1, "0.1", null))
        .assertLastLineWrong("the probabilities in tier \"vip\" sum to more than 1");
  }

  @Test
  void aGuaranteeGivenEarlyOrWithheld() {
    String owed = "'fallback':'pen','guarantee':{'after':1,'item':'cap'}";
    wheel(owed, CAP, PEN)
        .win("ann", 1, "pen", "1", "confirmed")
        .draw("ann", 2, "pen", "2", null)
        .assertLastLineWrong("prize is \"pen\", but the replay gives \"cap\"");
    wheel(owed, CAP, PEN)
        .win("ann", 1, "pen", "1", "confirmed")
        .win("ann", 2, "cap", "2", "confirmed")
        .draw("ann", 3, "cap", "3", null)
        .assertLastLineWrong("prize is \"cap\", but the replay gives \"pen\"");
  }

  @Test
  void oddsEditedWhenTheyCannotBe() {
    String half = "'item':" + item("mug", 9, "0.5", null);
    oneWon(PAUSED_ONLY, MUG)
        .event("campaign.paused", "")
        .event("item.added", "'item':" + PEN)
        .event("campaign.resumed", "")
        .event("item.edited", half)
        .assertLastLineWrong("a probability changes while the campaign is not paused");
    oneWon("", MUG)
        .event("campaign.paused", "")
        .event("campaign.edited", settings(PAUSED_ONLY))
        .assertLastLineWrong("oddsEdits changes after the first draw");
    oneWon(PAUSED_ONLY, MUG, PEN)
        .event("campaign.paused", "")
        .event("campaign.edited", settings(PAUSED_ONLY + ",'fallback':'pen'"))
        .assertLastLineWrong("the fallback changes after the first draw");
    oneWon("", MUG)
        .event("campaign.edited", settings("'tiers':['vip']"))
        .assertLastLineWrong("the list of tiers changes after the first draw");
    oneWon("", MUG)
        .event("campaign.edited", settings("'guarantee':{'after':1,'item':'mug'}"))
        .assertLastLineWrong("the guarantee changes after the first draw");
  }

  @Test
  void aBlankWheelEditedAfterADrawThatCouldWin() {
    wheel("", PEN)
        .lose("ann", 1, null)
        .event("item.added", "'item':" + MUG)
        .win("ann", 2, "mug", "1", "confirmed")
        .event("item.added", "'item':" + CAP)
        .assertLastLineWrong("the list of prizes changes after the first draw");
  }

  @Test
  void aPrizeRemovedWhenItCannotBeOrWonAfterwards() {
    oneWon("", MUG, PEN)
        .event("item.removed", "'item':'pen'")
        .assertLastLineWrong("the list of prizes changes after the first draw");
    oneWon(PAUSED_ONLY, MUG)
        .event("campaign.paused", "")
        .event("item.removed", "'item':'mug'")
        .assertLastLineWrong("a prize is removed after it was won");
    wheel("'fallback':'pen'", PEN)
        .event("item.removed", "'item':'pen'")
        .assertLastLineWrong("the fallback or the guarantee's prize is removed");
    wheel("", MUG)
        .event("item.removed", "'item':'mug'")
        .draw("ann", 1, "mug", "1", null)
        .assertLastLineWrong(NO_MUG);
  }

  @Test
  void aBatchThatIsBrokenUp() {
    wheel("")
        .lose("ann", 1, null)
        .lose("ann", 2, null)
        .with("'inBatch':2")
        .lose("bo", 1, null)
        .with("'inBatch':3")
        .assertLastLineWrong("draw 3 of a batch cannot come here");
    Script eleven = wheel("").lose("ann", 1, null);
    IntStream.rangeClosed(2, 11).forEach(i -> eleven.lose("ann", i, null).with("'inBatch':" + i));
    eleven.assertLastLineWrong("draw 11 of a batch cannot come here");
  }

  @Test
  void aHoldExtendedTooFarOrEndedBeforeItsExtension() {
    Function<String, Script> extended =
        until ->
            oneWon("'hold':'PT1M','holdMax':'PT1H'", MUG)
                .claim("extended", "1", "ann", "mug")
                .with("'expiresAt':'" + until + "'");
    extended
        .apply("2027-03-27T13:00:01Z")
        .assertLastLineWrong("expiresAt 2027-03-27T13:00:01Z is not later, or is past holdMax");
    extended
        .apply("2027-03-27T13:00:00Z")
        .at("2027-03-27T12:59:59Z")
        .claim("expired", "1", "ann", "mug")
        .assertLastLineWrong("claim.expired is not possible for claim \"1\" at this point");
  }

  @Test
  void aClockThatGoesBackBringsNoChanceBack() {
    wheel("'chances':{'total':null,'perDay':2}")
        .at("2027-03-28T12:00:00Z")
        .lose("ann", 1, 1)
        .at(NOON)
        .lose("ann", 2, 0)
        .at("2027-03-28T12:00:00Z")
        .lose("ann", 3, 0)
        .assertLastLineWrong("user \"ann\" draws with no chance left");
  }

  @Test
  void somethingNewInAProofThatSaysItIsVersionOne() {
    new Script("'tiers':['vip']").assertLastLineWrong("\"tiers\" is not in version 1");
    new Script("", daily("")).assertLastLineWrong("\"release\" is not in version 1");
    new Script("").event("lost", "").assertLastLineWrong("\"lost\" is not in version 1");
    new Script("")
        .lose("ann", 1, null)
        .event("item.added", "'item':" + PEN)
        .assertLastLineWrong("\"a change of odds after a draw\" is not in version 1");
  }

  @Test
  void aGapIsNamedFirst() {
    Proof proof =
        Script.verify(
            wheel("")
                .lose("ann", 1, null)
                .event("lost", "")
                .event("lost", "")
                .lose("ann", 2, null)
                .event("campaign.ended", "'draws':2,'items':[]")
                .take());
    assertThat(proof.valid()).isTrue();
    assertThat(proof.lostEvents()).isEqualTo(2);
    assertThat(proof.summary())
        .startsWith("the proof of \"c\" has a gap: the database lost commits, first at line 4");
  }
}
