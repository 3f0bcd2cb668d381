package dev.doorbuster.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Entered;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.stock.Holds;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.rules.waitlist.WithdrawCommand;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Auditor;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Creation;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Due work on a real ledger, one transaction at a time, by a clock that the test moves. */
class DueWorkTest {
  private static final Note NONE = Note.none();

  private SimulatedDatabase database;
  private SimulatedNode node;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    database = new SimulatedDatabase(folder);
    node = new SimulatedNode(database, Recovery.Options.DEFAULT);
  }

  @AfterEach
  void theBooksBalance() throws SQLException {
    assertThat(
            node.database.readHere(session -> Auditor.audit(session, read(session))).violations())
        .isEmpty();
    node.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWaitingListThatEveryoneHasLeftIsNeverDue(boolean turnedOff) {
    Settings settings = waitlistFromAMinuteOn();
    Entered entered = (Entered) call(EnterCommand.of(ClaimRequest.of("ann", "mug", "k"), 1));
    assertThat(Features.dueAt(campaign())).isEqualTo(settings.startsAt().toEpochMilli());

    call(new WithdrawCommand(entered.entry().id(), NONE));
    if (turnedOff) call(new EditCommand(1, settings.toBuilder().waitlist(false).build(), NONE));
    database.pass(61_000);
    call(new TickCommand(null));

    assertThat(Features.dueAt(campaign())).isEqualTo(Snapshot.NEVER);
  }

  @Test
  void offersThatWereStoredAsDueForNobodyAreClearedByOneStep() {
    node.create(
        new Creation(
            SimulatedNode.CAMPAIGN, Settings.sale().build(), List.of(ItemSpec.of("mug", 1)), NONE));
    node.database.write(
        session ->
            session.update(
                "UPDATE doorbuster_campaign SET extras = '{\"offersAt\":1}', due_at = 1"));

    call(new TickCommand(null));

    assertThat(Features.dueAt(campaign())).isEqualTo(Snapshot.NEVER);
  }

  @Test
  void aWaitingListThatHasLostItsRowsKeepsNoWorkerSpinning() {
    waitlistFromAMinuteOn();
    call(EnterCommand.of(ClaimRequest.of("ann", "mug", "k"), 1));
    node.database.write(session -> session.update("UPDATE doorbuster_line SET item_no = 9"));
    database.pass(61_000);

    call(new TickCommand(null));

    assertThat(Features.dueAt(campaign())).isGreaterThan(now() + 30_000);
  }

  @Test
  void winsThatExpireAlongWithAConfirmationOfTheirBatchReturnTheAllowance() {
    Settings settings = Settings.draw().hold(Duration.ofMinutes(1)).userLimit(10).build();
    ItemSpec mug = ItemSpec.of("mug", 10_000).withProbability(BigDecimal.ONE);
    node.create(new Creation(SimulatedNode.CAMPAIGN, settings, List.of(mug), NONE));
    for (int i = 0; i < 60; i++) {
      call(DrawCommand.batch(DrawRequest.of("other " + i, "k"), 10));
    }
    DrawnBatch ten = (DrawnBatch) call(DrawCommand.batch(DrawRequest.of("ann", "k"), 10));
    String kept = ten.draws().get(3).claim().id();
    call(StepCommand.onClaim(kept, new Holds.Extend(Duration.ofHours(1), NONE)));
    database.pass(61_000);

    assertThat(call(StepCommand.confirm(ConfirmRequest.of(kept)))).isInstanceOf(Granted.class);

    DrawnBatch again = (DrawnBatch) call(DrawCommand.batch(DrawRequest.of("ann", "k2"), 10));
    assertThat(again.draws()).filteredOn(draw -> draw.prize() != null).hasSize(9);
  }

  private Settings waitlistFromAMinuteOn() {
    Settings settings =
        Settings.sale()
            .hold(Duration.ofMinutes(1))
            .waitlist(true)
            .startsAt(Instant.ofEpochMilli(now() + 60_000))
            .build();
    node.create(
        new Creation(SimulatedNode.CAMPAIGN, settings, List.of(ItemSpec.of("mug", 1)), NONE));
    return settings;
  }

  private <R> R call(Command<R> command) {
    CompletableFuture<R> answer = node.submit(command);
    node.step();
    assertThat(answer).isCompleted();
    return answer.join();
  }

  private long now() {
    return node.database.readHere(Session::now);
  }

  private Snapshot campaign() {
    return node.database.readHere(DueWorkTest::read).snapshot();
  }

  private static TimedSnapshot read(Session session) throws SQLException {
    return CampaignTable.live(session, SimulatedNode.CAMPAIGN, null);
  }
}
