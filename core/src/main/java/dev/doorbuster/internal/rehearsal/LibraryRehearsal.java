package dev.doorbuster.internal.rehearsal;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.Rehearsal;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.sql.DataSource;

/** Plays the rounds by calling the library, on a throwaway node with SQLite and no Redis. */
public final class LibraryRehearsal implements Rehearsal {
  private final Class<? extends DataSource> sqlite;

  public LibraryRehearsal() {
    try {
      sqlite = Class.forName("org.sqlite.SQLiteDataSource").asSubclass(DataSource.class);
    } catch (ClassNotFoundException e) {
      throw DoorbusterException.invalid(
          "rehearse", "needs org.xerial:sqlite-jdbc on the class path, for its throwaway ledger");
    }
  }

  @Override
  public long run(Path folder, Duration length) throws IOException {
    long endNanos = Ticker.SYSTEM.nanos() + length.toNanos();
    try (Doorbuster node = Doorbuster.builder().ledger(ledgerIn(folder)).build()) {
      return new Rounds(node, endNanos).play(() -> new Callers(node));
    }
  }

  private DataSource ledgerIn(Path folder) {
    try {
      DataSource ledger = sqlite.getConstructor().newInstance();
      sqlite
          .getMethod("setUrl", String.class)
          .invoke(ledger, "jdbc:sqlite:" + folder.resolve("ledger.db").toUri());
      return ledger;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("SQLite's driver has changed", e);
    }
  }

  private record Callers(Doorbuster node) implements Buyers {
    @Override
    public List<String> claim(String sale, String item, List<String> users) {
      return wave(users, user -> node.sale(sale).claimAsync(ClaimRequest.of(user, item, "key")))
          .stream()
          .filter(Granted.class::isInstance)
          .map(granted -> ((Granted) granted).claim().id())
          .toList();
    }

    @Override
    public void confirm(String sale, List<String> claims) {
      wave(claims, claim -> node.sale(sale).confirmAsync(ConfirmRequest.of(claim)));
    }

    @Override
    public void cancel(String sale, List<String> claims) {
      wave(claims, claim -> node.sale(sale).cancelAsync(CancelRequest.of(claim)));
    }

    @Override
    public void draw(String wheel, List<String> users) {
      wave(users, user -> node.lottery(wheel).drawAsync(DrawRequest.of(user, "key")));
    }

    private static <R> List<R> wave(List<String> ids, Function<String, CompletionStage<R>> call) {
      List<CompletableFuture<R>> sent =
          ids.stream().map(id -> call.apply(id).toCompletableFuture()).toList();
      return sent.stream().map(Threads::await).toList();
    }
  }
}
