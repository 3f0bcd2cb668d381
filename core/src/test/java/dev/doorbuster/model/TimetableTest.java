package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.EditItemCommand;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.waitlist.DrawRaffleCommand;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times and tags that cannot work are refused. Times are in hours from now. */
class TimetableTest {
  private static final Instant NOW = Instant.parse("2027-03-26T00:00:00Z");
  private static final Note NONE = Note.none();
  private static final ItemSpec PLAIN = ItemSpec.of("a", 10);

  private static Instant at(Integer hour) {
    return hour == null ? null : NOW.plus(Duration.ofHours(hour));
  }

  private static Settings sale(Integer start, Integer end, Integer close) {
    return Settings.sale()
        .hold(Duration.ofHours(1))
        .startsAt(at(start))
        .endsAt(at(end))
        .raffle(close == null ? null : new Raffle(at(close), "a beacon"))
        .build();
  }

  /** Ten units, of which a pace lets two go each hour. */
  private static ItemSpec item(Integer start, Integer end, Integer paceFrom) {
    return PLAIN
        .withStartsAt(at(start))
        .withEndsAt(at(end))
        .withRelease(paceFrom == null ? null : Release.of(at(paceFrom), Duration.ofHours(1), 2));
  }

  private static MemoryLedger ledger(Settings settings, ItemSpec... items) {
    return new MemoryLedger(settings, List.of(items), NOW);
  }

  private static Object edit(MemoryLedger ledger, Settings to, boolean shiftItems) {
    return ledger.decide(new EditCommand(ledger.campaign().revision(), to, shiftItems, NONE));
  }

  private static String verdict(Object answer) {
    return answer instanceof DoorbusterException e ? e.code().wireName() + " " + e.field() : "ok";
  }

  private static String created(Settings settings, ItemSpec... items) {
    try {
      return verdict(ledger(settings, items));
    } catch (DoorbusterException e) {
      return verdict(e);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "  , 10,   ,   , invalid endsAt",
    "  , 11,   ,   , ok",
    "20,   ,   ,   , invalid startsAt",
    "19, 30,   ,   , ok",
    "  , 12,   , 12, invalid endsAt",
    "  , 13,   , 12, ok",
    "  ,   , 20,   , invalid release.from",
    "  , 15, 15,   , invalid release.from",
    "  ,   , 19,   , ok",
    "  ,   ,  6,   , invalid release.from",
    "  ,   ,  7,   , ok",
    "15,   , 11,   , invalid release.from"
  })
  void anItemMustBeAbleToHappenHoweverItComesIn(
      Integer start, Integer end, Integer paceFrom, Integer close, String expected) {
    Settings settings = sale(10, 20, close);
    ItemSpec item = item(start, end, paceFrom);
    assertThat(
            List.of(
                created(settings, item),
                verdict(ledger(settings).decide(new AddItemsCommand(List.of(item), NONE))),
                verdict(ledger(settings, PLAIN).decide(new EditItemCommand(PLAIN, item, NONE)))))
        .containsOnly(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 12,   , 34, 44, invalid startsAt, ok",
    "14,   ,   , 34, 44, invalid startsAt, ok",
    "  ,   , 10, 34, 44, invalid startsAt, ok",
    "  ,   , 10, 11, 20, invalid startsAt, ok",
    "  ,   , 11, 11, 20, ok,               ok",
    "10, 12,   , 11, 20, ok,               ok",
    "18, 19,   ,  2, 12, invalid startsAt, ok",
    "18, 19,   , 10, 18, invalid endsAt,   invalid endsAt",
    "  ,   ,   , -9,  0, invalid endsAt,   invalid endsAt",
    "14,   ,   ,   , 20, ok,               invalid shiftItems"
  })
  void anEditKeepsTheItemsTimesPossible(
      Integer start,
      Integer end,
      Integer paceFrom,
      Integer newStart,
      Integer newEnd,
      String left,
      String shifted) {
    ItemSpec item = item(start, end, paceFrom);
    Settings to = sale(newStart, newEnd, null);
    assertThat(verdict(edit(ledger(sale(10, 20, null), item), to, false))).isEqualTo(left);
    assertThat(verdict(edit(ledger(sale(10, 20, null), item), to, true))).isEqualTo(shifted);
  }

  @Test
  void aPostponedSaleKeepsItsHoursAcrossAChangeOfTheClocks() {
    Settings berlin = sale(10, null, null).toBuilder().timeZone(ZoneId.of("Europe/Berlin")).build();
    MemoryLedger ledger = ledger(berlin, item(12, 30, 12), ItemSpec.of("b", 1));

    edit(ledger, berlin.toBuilder().startsAt(at(34)).build(), true);

    // The clocks go forward at hour 49.
    assertThat(ledger.campaign().items().get(0).spec()).isEqualTo(item(36, 53, 36));
    assertThat(ledger.events())
        .extracting(Event::type)
        .containsExactly("campaign.created", "item.edited", "campaign.edited");
  }

  @Test
  void aRefusalNamesTheFirstItemsAndCountsThemAll() {
    ItemSpec[] items =
        IntStream.range(0, 12)
            .mapToObj(i -> ItemSpec.of("s" + i, 1).withEndsAt(at(12)))
            .toArray(ItemSpec[]::new);
    assertThat((Exception) edit(ledger(sale(10, null, null), items), sale(34, null, null), false))
        .hasMessageContainingAll("\"s0\", \"s1\"", "\"s9\", … (12)", "shiftItems");
  }

  @Test
  void aRunningSaleIsPostponedPastItemsThatHaveHadTheirTime() {
    MemoryLedger ledger = ledger(sale(1, null, null), item(null, 2, null)).at(at(3));
    assertThat(edit(ledger, sale(9, null, null), false)).isInstanceOf(Campaign.class);
  }

  @Test
  void anItemIsNotPostponedPastItsOwnReleases() {
    ItemSpec item = item(10, null, 10);
    MemoryLedger ledger = ledger(sale(10, null, null), item);
    assertThat(verdict(ledger.decide(new EditItemCommand(item, item(12, null, 10), NONE))))
        .isEqualTo("invalid startsAt");
  }

  @Test
  void neitherAnEndNorACloseIsSetInThePast() {
    assertThat(created(sale(null, 0, null))).isEqualTo("invalid endsAt");
    assertThat(created(sale(null, null, 0))).isEqualTo("invalid raffle.closesAt");
    assertThat(verdict(edit(ledger(sale(null, null, 5)), sale(null, null, -1), false)))
        .isEqualTo("invalid raffle.closesAt");
  }

  @Test
  void tagsThatDifferOnlyInCaseAreRefusedHoweverTheyMeet() {
    Settings free = Settings.sale().build();
    Settings limited = Settings.sale().limits(List.of(Limit.of("one", 1).withTag("phone"))).build();
    ItemSpec upper = PLAIN.withTags(List.of("Phone"));
    ItemSpec lower = ItemSpec.of("b", 1).withTags(List.of("phone"));
    assertThat(
            List.of(
                created(limited, upper),
                created(free, upper, lower),
                created(free, PLAIN.withTags(List.of("phone", "PHONE"))),
                verdict(ledger(limited).decide(new AddItemsCommand(List.of(upper), NONE))),
                verdict(ledger(limited, PLAIN).decide(new EditItemCommand(PLAIN, upper, NONE)))))
        .containsOnly("invalid tags");
    assertThat(verdict(edit(ledger(free, upper), limited, false))).isEqualTo("invalid limits");
    ItemSpec respelled = PLAIN.withTags(List.of("phone"));
    assertThat(verdict(ledger(free, upper).decide(new EditItemCommand(upper, respelled, NONE))))
        .isEqualTo("ok");
  }

  @Test
  void aCampaignThatWasStoredWithSuchFaultsIsStillEditedAndMended() {
    Settings settings =
        sale(10, 20, null).toBuilder().limits(List.of(Limit.of("one", 1).withTag("phone"))).build();
    ItemSpec bad = item(null, 5, 30).withTags(List.of("Phone"));
    Snapshot empty = MemoryLedger.created(settings, List.of(), NOW);
    Snapshot stored = empty.with(empty.items().with(List.of(ItemState.added(1, bad))));
    List<String> phone = List.of("phone");

    for (Command<?> change :
        List.of(
            new EditCommand(1, settings.toBuilder().name("Other").endsAt(at(21)).build(), NONE),
            new EditCommand(1, settings.toBuilder().startsAt(at(11)).build(), true, NONE),
            new EditItemCommand(bad, bad.withName("Other"), NONE),
            new EditItemCommand(bad, PLAIN.withTags(phone), NONE),
            new AddItemsCommand(List.of(ItemSpec.of("b", 1).withTags(phone)), NONE))) {
      new Draft(stored, NOW.toEpochMilli()).decide(change);
    }
    Command<?> another =
        new AddItemsCommand(List.of(ItemSpec.of("b", 1).withTags(bad.tags())), NONE);
    fails(Code.INVALID, () -> new Draft(stored, NOW.toEpochMilli()).decide(another));
  }

  @Test
  void aRaffleThatAwaitsItsDrawEndsOnlyIfItIsAbandoned() {
    MemoryLedger ledger = ledger(sale(null, null, 5), PLAIN).at(at(5));
    assertThat(verdict(ledger.decide(Lifecycle.end(NONE)))).startsWith("in_use");

    ledger.decide(Lifecycle.moveTo(Phase.ENDED, NONE));

    assertThat(verdict(ledger.decide(Lifecycle.end(NONE)))).as("a repeat").isEqualTo("ok");
    assertThat(verdict(ledger.decide(new DrawRaffleCommand("4 8", NONE)))).startsWith("ended");
  }

  @Test
  void anEndByTheClockWaitsForTheDraw() {
    MemoryLedger ledger = ledger(sale(null, 6, 5), PLAIN).at(at(7));
    assertThat(verdict(ledger.decide(new DrawRaffleCommand("4 8", NONE)))).startsWith("ended");

    assertThat(verdict(edit(ledger, sale(null, 9, 5), false))).isEqualTo("ok");
    assertThat(verdict(ledger.decide(new DrawRaffleCommand("4 8", NONE)))).isEqualTo("ok");

    ledger.at(at(9)).decide(new TickCommand(null));
    assertThat(ledger.campaign().state()).isEqualTo(CampaignState.ENDED);
  }
}
