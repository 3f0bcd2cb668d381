package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A node that wrote last skips queries, and must still notice whatever has happened since. */
@Tag("slow")
class OwnCommitsTest implements Tap {
  private final List<String> statements = new CopyOnWriteArrayList<>();
  private final AtomicReference<Runnable> beforeTheLock = new AtomicReference<>();
  private Rig rig;
  private Sale sale;
  private Sale other;
  private int buyers;

  @Override
  public void running(String sql) {
    if (Thread.currentThread().getName().startsWith("doorbuster-ledger")) {
      statements.add(sql);
    }
    Runnable meanwhile = sql.contains("AND set_id = ") ? beforeTheLock.getAndSet(null) : null;
    if (meanwhile != null) {
      meanwhile.run();
    }
  }

  @AfterEach
  void theBooksBalance() {
    try (Rig closing = rig) {
      assertThat(closing.node(0).sale("sale").audit().violations()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aHoldIsNotReadBackUnlessAnotherNodeHasWritten(Ledger ledger) {
    open(ledger);
    Claim first = granted(buy());
    Claim second = granted(buy());
    statements.clear();

    Claim extended = granted(sale.extend(first.id(), Duration.ofHours(2), Note.none()));
    Claim paid = granted(sale.confirm(first.id()));

    assertThat(statements).isNotEmpty().noneMatch(sql -> sql.contains("FROM doorbuster_claim"));
    assertThat(paid.expiresAt()).isEqualTo(other.findClaim(first.id()).orElseThrow().expiresAt());
    assertThat(extended.expiresAt()).isAfter(first.expiresAt());
    assertThat(repeated(sale.confirm(first.id()))).isEqualTo(paid);
    cancelled(other.cancel(second.id()));
    refused(Code.CLAIM_CANCELLED, sale.confirm(second.id()));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "MYSQL"})
  void theFirstWriteTakesTheLock(Ledger ledger) {
    open(ledger);
    Await.until(
        "a grant needs no query",
        () -> {
          statements.clear();
          granted(buy());
          return statements.stream().noneMatch(sql -> sql.startsWith("SELECT"));
        });
    assertThat(statements)
        .filteredOn(sql -> sql.contains("doorbuster_"))
        .first()
        .asString()
        .startsWith("UPDATE doorbuster_campaign");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void aPauseJustBeforeThatWriteIsHeeded(Ledger ledger) {
    open(ledger);
    refused(Code.PAUSED, buyWhile(() -> other.pause(Note.none())));
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void soIsAnotherNodesSaleOfTheSameSequenceNumber(Ledger ledger) {
    open(ledger);
    granted(buyWhile(() -> granted(other.claim(ClaimRequest.of("rival", "phone", "k")))));
    assertThat(rig.heldInTable("sale")).isEqualTo(buyers + 1);
  }

  private void open(Ledger ledger) {
    rig = new Rig(ledger.fresh());
    other = rig.sale("sale", Settings.sale().hold(Duration.ofHours(1)), 100_000);
    sale = rig.start(rig.builder().ledger(on(rig.database().dataSource(8)))).sale("sale");
  }

  private ClaimResult buy() {
    return sale.claim(ClaimRequest.of("user " + buyers++, "phone", "k"));
  }

  /**
   * Returns the answer to a purchase that was decided before something happened, and locked after.
   */
  private ClaimResult buyWhile(Runnable meanwhile) {
    beforeTheLock.set(meanwhile);
    for (int tries = 0; tries < 5000; tries++) {
      ClaimResult result = buy();
      if (beforeTheLock.get() == null) {
        return result;
      }
      granted(result);
    }
    throw new AssertionError("no write took the lock");
  }
}
