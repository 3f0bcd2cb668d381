package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Entered;
import dev.doorbuster.EntryState;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Rig;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the console shows and does beyond the HTTP API. */
abstract class OperatorCases extends Cases {
  private final LocalCampaign local;

  OperatorCases(Rig rig) {
    super(rig);
    local = nodeB.campaign(id);
  }

  @Test
  void onlyThePauseThatWasSeenIsUndone() {
    open(1);
    assertThat(local.lastPause()).isEmpty();
    a.pause(Note.because("Lunch"));
    long lunch = local.lastPause().orElseThrow().seq();
    a.resume(NONE);
    a.pause(Note.because("Recall"));
    a.addItems(IntStream.range(0, 60).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList(), NONE);

    fails(Code.STALE, () -> local.resume(lunch, NONE));

    var recall = local.lastPause().orElseThrow();
    assertThat(recall.note().reason()).isEqualTo("Recall");
    assertThat(local.resume(recall.seq(), NONE).state()).isEqualTo(CampaignState.OPEN);
    assertThat(local.resume(recall.seq(), NONE).version()).isEqualTo(a.get().version());
  }

  @Test
  void theLineIsListedByItemAndPlaceOnPagesOfAnySize() {
    open(
        Settings.sale().hold(LONG_HOLD).waitlist(true),
        ItemSpec.of("phone", 0),
        ItemSpec.of("case", 0));
    a.enter(ClaimRequest.of("ann", "case", "k"));
    a.enter(phone("bob").withQuantity(2));
    a.withdraw(((Entered) a.enter(phone("cy"))).entry().id(), NONE);
    a.enter(phone("dan"));
    a.enter(phone("eve").withQuantity(2));

    for (int size = 1; size <= 6; size++) {
      assertThat(line(Query.all().withLimit(size)))
          .containsExactly("bob 1", "dan 2", "eve 3", "ann 1", "cy null");
    }
    assertThat(line(Query.all().withItem("case"))).containsExactly("ann 1");
    assertThat(line(Query.all().withEntryState(EntryState.WAITING))).hasSize(4);
    fails(Code.INVALID, () -> local.line(Query.all().withAfter("1_x")));
  }

  private List<String> line(Query query) {
    return everyPage(local::line, query).stream().map(e -> e.user() + " " + e.position()).toList();
  }

  @Test
  void openCampaignsComeBeforeScheduledOnesOnEveryPage() {
    Settings later = Settings.sale().startsAt(Instant.parse("2999-01-01T00:00:00Z")).build();
    for (String name : List.of("a-ended", "b-later", "c-later", "d-open", "e-later", "f-paused")) {
      nodeA.create(
          id + "-" + name, name.endsWith("later") ? later : Settings.sale().build(), List.of());
    }
    nodeA.campaign(id + "-a-ended").end(NONE);
    nodeA.campaign(id + "-f-paused").pause(NONE);

    for (int size = 1; size <= 3; size++) {
      Query query = Query.all().withLiveFirst(true).withLimit(size);
      assertThat(everyPage(page -> nodeB.campaigns(id + "-", page), query))
          .map(one -> one.id().charAt(id.length() + 1))
          .containsExactly('d', 'f', 'b', 'c', 'e', 'a');
    }
  }

  @Test
  void anImportThatIsCutOffSaysHowFarItGot() {
    open(700);
    List<ImportedClaim> rows =
        IntStream.range(2, 602)
            .mapToObj(i -> ImportedClaim.of(i, "u" + i, "phone", "k", 1))
            .toList();
    Doorbuster dying = rig.start(rig.builder());
    AtomicInteger read = new AtomicInteger();
    Iterable<ImportedClaim> cutOff =
        () ->
            rows.stream()
                .peek(
                    row -> {
                      if (read.incrementAndGet() == 600 + 550) dying.close();
                    })
                .iterator();
    Note note = Note.because("Moving over").by("Mei");

    assertThat(fails(Code.OUTCOME_UNKNOWN, () -> dying.sale(id).importClaims(cutOff, note)))
        .hasMessageContaining("stopped at row 502, with the 500 claims before it stored, of 600");

    assertPhones(200, 0, 500);
    assertThat(local.history(Query.all()).items().get(0))
        .extracting(e -> e.type(), e -> e.note().actor(), e -> e.note().reason(), e -> e.data())
        .containsExactly("import.made", "Mei", "Moving over", Map.of("part", 1L, "claims", 500L));
    assertThat(a.importClaims(rows, note).imported()).isEqualTo(100);
  }
}
