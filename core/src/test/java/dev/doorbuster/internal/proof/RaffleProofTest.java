package dev.doorbuster.internal.proof;

import static dev.doorbuster.rig.Answers.fails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Event;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.internal.engine.TestClock;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Proofs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The proof of a raffle that the engine really ran. */
class RaffleProofTest {
  private static final Note NOTE = Note.because("private reason").by("private actor");
  private static final String SOURCE =
      "the beacon's round 7, " + "as published ".repeat(20) + "there";

  private static Rig rig;
  private static Sale sale;
  private static List<String> lines;

  @BeforeAll
  static void runARaffle() {
    rig = new Rig(Database.SQLITE.fresh());
    TestClock clock = ((Engine) rig.node(0)).testClock();
    takeEntries(clock.now().plus(Duration.ofHours(1)));
    clock.advance(Duration.ofHours(1));
    sale.withdraw(entryOf("bo").id(), NOTE);
    fails(Code.NOT_ENDED, () -> sale.writeRaffleProof(OutputStream.nullOutputStream()));
    sale.drawRaffle("4 8 15", NOTE);
    lines = Proofs.holding(sale::writeRaffleProof);
  }

  private static void takeEntries(Instant closesAt) {
    Settings settings =
        Settings.sale().hold(Duration.ofHours(1)).raffle(new Raffle(closesAt, SOURCE)).build();
    rig.node(0)
        .create("raffle", settings, List.of(ItemSpec.of("尺码 42", 2), ItemSpec.of("unwanted", 1)));
    sale = rig.node(0).sale("raffle");
    sale.importClaims(List.of(ImportedClaim.of(1, "private buyer", "尺码 42", "private", 1)), NOTE);
    sale.removeItem("unwanted", NOTE);
    for (String user : List.of("ann", "bo", "张伟😀", "dan", "eve")) {
      sale.enter(ClaimRequest.of(user, "尺码 42", "private").withReference("private"), user.length());
    }
    sale.withdraw(entryOf("dan").id(), NOTE);
    sale.withdraw(entryOf("ann").id(), NOTE);
    assertThat(sale.enter(ClaimRequest.of("ann", "尺码 42", "private again"), 100))
        .isInstanceOf(Entered.class);
  }

  private static Entry entryOf(String user) {
    return sale.entries(Query.all().withUser(user)).items().get(0);
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  private static int indexOf(String text) {
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).contains(text))
        .findFirst()
        .orElseThrow();
  }

  private static Proof changed(int index, String from, String to) {
    List<String> all = new ArrayList<>(lines);
    all.set(index, lines.get(index).replaceFirst(from, to));
    assertThat(all).isNotEqualTo(lines);
    return Script.verify(all);
  }

  @Test
  void itHoldsAndPrintsWhatMustBeCompared() {
    Proof proof = Script.verify(lines);
    Campaign campaign = sale.get();
    assertThat(proof)
        .extracting(
            Proof::entries, Proof::source, Proof::randomness, Proof::entriesHash, Proof::commitment)
        .containsExactly(4L, SOURCE, "4 8 15", campaign.entriesHash(), campaign.commitment());
    assertThat(proof.summary())
        .contains(
            "holds: 4 entries",
            "Unchecked, since no published hash covers them: the campaign's id, its settings, its items' stock",
            SOURCE,
            "\"4 8 15\"",
            campaign.entriesHash(),
            campaign.commitment());
    assertThat(lines).noneMatch(line -> line.contains("private"));
  }

  @Test
  void anEntryWithdrawnBeforeTheCloseIsOutAndOneWithdrawnLaterStays() {
    assertThat(String.join("\n", lines.subList(indexOf("\"place\":1,"), lines.size())))
        .contains(entryOf("bo").id())
        .doesNotContain(entryOf("dan").id(), entryOf("ann").id());
  }

  @Test
  void theFirstWhoStillWaitsIsServedAndNothingLaterChangesTheFile() {
    Await.until("one is served", () -> rig.heldInTable(sale.id()) == 1);
    Claim offer = sale.claims(Query.all().withState(ClaimState.HELD)).items().get(0);
    assertThat(
            lines.stream()
                .filter(line -> line.contains("\"place\"") && !line.contains("\"bo\""))
                .findFirst()
                .orElseThrow())
        .contains(offer.entry());
    assertThat(sale.enter(ClaimRequest.of("late", "尺码 42", "k"))).isInstanceOf(Entered.class);
    sale.end(NOTE);
    assertThat(Proofs.holding(sale::writeRaffleProof)).isEqualTo(lines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "user":"eve"  | "eve"           | "friend"       | raffle.closed | entriesHash is
          "user":"eve"  | "weight":3      | "weight":9     | raffle.closed | entriesHash is
          "user":"eve"  | "quantity":1    | "quantity":2   | raffle.closed | entriesHash is
          "user":"eve"  | "weight":3      | "weight":101   | "user":"eve"  | an entry has a weight of at most
          "user":"eve"  | "eve"           | "bo"           | "user":"eve"  | user "bo" has entered for it already
          "user":"eve"  | 尺码 42          | unwanted       | "user":"eve"  | there is no item
          "user":"eve"  | "at":"2         | "at":"3        | "user":"eve"  | an entry is made after the close
          .withdrawn    | "dan"           | "eve"          | .withdrawn    | no such entry is waiting
          raffle.closed | "at":"2         | "at":"1        | raffle.closed | the raffle closes twice, or before
          raffle.drawn  | 4 8 15          | 4 8 16         | "place":1,    | ticket is
          raffle.drawn  | "entries":4     | "entries":3    | raffle.drawn  | entries is 3
          "closesAt"    | ,"source":".*?" | ''             | raffle.drawn  | a raffle with no source is drawn with
          "place":2,    | "user":".*"     | "user":"dan"   | "place":2,    | no such entry was in the raffle
          "place":2,    | "ticket":"      | "ticket":"0    | "place":2,    | ticket is
          """)
  void aChangedLineIsFound(String line, String from, String to, String foundAt, String problem) {
    assertThat(changed(indexOf(line), from, to).summary())
        .startsWith("line " + (indexOf(foundAt) + 1) + " is wrong: " + problem);
  }

  @Test
  void twoPlacesSwappedOrOneTakenTwiceAreFound() {
    int first = indexOf("\"place\":1,");
    List<String> all = new ArrayList<>(lines);
    all.set(first + 1, lines.get(first).replace("\"place\":1", "\"place\":2"));
    String problem =
        "line " + (first + 2) + " is wrong: its ticket is not higher than the one before it";
    assertThat(Script.verify(all).summary()).isEqualTo(problem);
    all.set(first, lines.get(first + 1).replace("\"place\":2", "\"place\":1"));
    assertThat(Script.verify(all).summary()).isEqualTo(problem);
  }

  @Test
  void anyLineRemovedOrRepeatedIsNamed() {
    for (int i = 0; i < lines.size(); i++) {
      List<String> other = new ArrayList<>(lines);
      other.remove(i);
      assertThat(Script.verify(other).wrongLine()).isEqualTo(i + 1);
      other.addAll(i, List.of(lines.get(i), lines.get(i)));
      assertThat(Script.verify(other).wrongLine()).isEqualTo(i + 2);
    }
  }

  @Test
  void aSourceChangedOnceSomeoneHasEnteredIsFound() {
    new Script(2, "'raffle':{'closesAt':'2028-01-01T00:00:00Z','source':'a'}", "{'id':'shoe'}")
        .event("entry.made", "'entry':'e','item':'shoe','user':'ann','quantity':1,'weight':1")
        .event(
            "campaign.edited",
            Script.settings("'raffle':{'closesAt':'2028-01-01T00:00:00Z','source':'b'}"))
        .assertLastLineWrong("closesAt or source changes after the first entry");
  }

  /** With all its entries in memory, the writer would need more than this heap. */
  @Test
  @Tag("slow")
  void aLargeRaffleIsWrittenAndVerifiedInASmallHeap(@TempDir Path folder) throws Exception {
    assertThat(SmallHeap.run(folder, 40, LargeRaffle.class, folder.resolve("proof").toString()))
        .contains("holds: 120000 entries");
  }

  /** Makes up each page as it is asked for, so that only the writer's memory counts. */
  static final class LargeRaffle {
    private static final int ENTRIES = Integer.getInteger("entries", 120_000);
    private static final Seed SEED = Seed.ofHex(Script.SEED);
    private static final Seed.Hasher HASHER = SEED.hasher();
    private static final Instant CLOSE = Instant.parse("2030-01-01T00:00:00Z");

    private LargeRaffle() {}

    public static void main(String[] args) throws IOException {
      String hash = SEED.commitment();
      for (int i = 0; i < ENTRIES; i++) {
        hash = Seed.sha256((hash + "\nentry.made\nshoe\n" + user(i) + "\n1\n1").getBytes(UTF_8));
      }
      Settings settings =
          Settings.sale().hold(Duration.ofHours(1)).raffle(new Raffle(CLOSE, null)).build();
      Item shoe = ItemState.added(1, ItemSpec.of("shoe", 1)).at(settings, 0);
      Campaign campaign =
          new Records.CampaignRecord(
              "large",
              settings,
              1,
              1,
              CampaignState.OPEN,
              List.of(shoe),
              CLOSE,
              0,
              SEED.commitment(),
              Script.SEED,
              hash,
              "",
              false,
              List.of());
      Path file = Path.of(args[0]);
      try (OutputStream out = Files.newOutputStream(file)) {
        new ProofWriter(campaign, after -> List.of(event(campaign, after + 1)), LargeRaffle::page)
            .writeTo(out);
      }
      System.out.println(Proof.verify(file).summary());
    }

    private static Event event(Campaign campaign, long seq) {
      long i = seq - 2;
      if (i >= 0 && i < ENTRIES) {
        return new Records.EventRecord(
            "large", seq, EventType.ENTRY_MADE, 0, Note.none(), entry(i, null));
      }
      EventType type =
          i < 0
              ? EventType.CAMPAIGN_CREATED
              : i == ENTRIES ? EventType.RAFFLE_CLOSED : EventType.RAFFLE_DRAWN;
      return new Records.EventRecord(
          "large", seq, type, CLOSE.toEpochMilli(), Note.none(), campaign);
    }

    private static Page<Entry> page(Query query) {
      int i = query.after() == null ? 0 : Integer.parseInt(query.after());
      String ticket = HexFormat.of().formatHex(HASHER.ticket("", "shoe", user(i), 1));
      return new Records.PageRecord<>(
          List.of(entry(i, ticket)), i + 1 < ENTRIES ? "" + (i + 1) : null);
    }

    private static Entry entry(long i, String ticket) {
      return new EntryRecord(
          "large",
          i + 2,
          user(i),
          "k",
          null,
          1,
          "shoe",
          1,
          1,
          CLOSE,
          EntryState.WAITING,
          0,
          null,
          null,
          ticket);
    }

    private static String user(long i) {
      return "u".repeat(100) + i;
    }
  }
}
