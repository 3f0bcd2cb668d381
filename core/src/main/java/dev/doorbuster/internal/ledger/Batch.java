package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.sql.Committer;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that share one transaction. They commit together, or not at all. */
final class Batch implements Committer.Job<Transaction> {
  private final CampaignQueue queue;
  private final List<Call<?>> calls;
  private final Ticker ticker;
  private final long startedNanos;
  private @Nullable Transaction decided;

  Batch(CampaignQueue queue, List<Call<?>> calls, Ticker ticker) {
    this.queue = queue;
    this.calls = calls;
    this.ticker = ticker;
    this.startedNanos = ticker.nanos();
  }

  List<Call<?>> calls() {
    return calls;
  }

  @Override
  public Transaction run(Session session) throws SQLException {
    Transaction transaction = Transaction.run(session, queue, calls);
    decided = transaction;
    queue.decided(ticker.nanos() - startedNanos);
    return transaction;
  }

  /** One call that is out of time bars them all, since its caller may have heard that it failed. */
  @Override
  public boolean startCommit() {
    long nanos = ticker.nanos();
    for (Call<?> call : calls) {
      if (!call.startCommit(nanos)) {
        return false;
      }
    }
    return requireNonNull(decided).keep();
  }

  long nanosTaken() {
    return ticker.nanos() - startedNanos;
  }

  void settle() {
    if (decided != null) {
      decided.settle();
    }
  }

  @Override
  public boolean wrote(Transaction transaction) {
    return transaction.wrote();
  }

  @Override
  public Committer.Ending lookFor(Committer committer, Transaction transaction)
      throws SQLException {
    return transaction.lookFor(committer);
  }

  @Override
  public boolean awaited() {
    long nanos = ticker.nanos();
    return calls.stream()
        .anyMatch(call -> !call.answered() && call.age(nanos) < Deadline.COMMIT_NANOS);
  }

  void failAll(RuntimeException failure) {
    calls.forEach(call -> call.fail(failure));
  }
}
