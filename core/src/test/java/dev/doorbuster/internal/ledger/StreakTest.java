package dev.doorbuster.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Refused;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.store.Auditor;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Creation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a node that writes to a campaign alone decides from memory. */
class StreakTest {
  private SimulatedDatabase database;
  private SimulatedNode node;

  @BeforeEach
  void sellToOthers(@TempDir Path folder) throws IOException {
    database = new SimulatedDatabase(folder);
    node = new SimulatedNode(database, Recovery.Options.DEFAULT);
    Settings settings = Settings.sale().hold(Duration.ofMinutes(15)).userLimit(2).build();
    node.create(
        new Creation(
            SimulatedNode.CAMPAIGN, settings, List.of(ItemSpec.of("mug", 100)), Note.none()));
    for (int i = 0; i < 10; i++) {
      claim("other " + i, "k");
    }
  }

  @AfterEach
  void theBooksBalance() throws SQLException {
    assertThat(
            node.database
                .readHere(
                    session ->
                        Auditor.audit(
                            session, CampaignTable.live(session, SimulatedNode.CAMPAIGN, null)))
                .violations())
        .isEmpty();
    node.close();
    database.close();
  }

  @Test
  void aUsersOnlyHoldIsCancelledWithNoRead() {
    cancel(claim("ann", "first"));

    assertThat(node.lastRanAhead).isTrue();
  }

  @Test
  void cancellingOneOfTwoHoldsFreesExactlyOneUnitOfTheLimit() {
    ClaimResult first = claim("ann", "first");
    claim("ann", "second");

    cancel(first);

    assertThat(claim("ann", "third")).isInstanceOf(Granted.class);
    assertThat(((Refused) claim("ann", "fourth")).code()).isEqualTo(Code.USER_LIMIT);
  }

  private ClaimResult claim(String user, String key) {
    return call(Order.of(ClaimRequest.of(user, "mug", key)));
  }

  private void cancel(ClaimResult held) {
    assertThat(call(StepCommand.cancel(CancelRequest.of(((Granted) held).claim().id()))))
        .isInstanceOf(Cancelled.class);
  }

  private <R> R call(Command<R> command) {
    CompletableFuture<R> answer = node.submit(command);
    node.step();
    assertThat(answer).isCompleted();
    return answer.join();
  }
}
