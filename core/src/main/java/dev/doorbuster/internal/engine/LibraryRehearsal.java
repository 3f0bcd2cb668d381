package dev.doorbuster.internal.engine;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Rehearsal;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;

/** Sells out one sale after another, on a throwaway node with SQLite and no Redis. */
final class LibraryRehearsal implements Rehearsal {
  private static final int BUYERS = 256;
  private static final int GRANT_WAVES = 12;
  private static final int WAVES = 40;

  private final Class<? extends DataSource> sqlite;

  LibraryRehearsal() {
    try {
      sqlite = Class.forName("org.sqlite.SQLiteDataSource").asSubclass(DataSource.class);
    } catch (ClassNotFoundException e) {
      throw DoorbusterException.invalid(
          "rehearse", "needs org.xerial:sqlite-jdbc on the class path, for its throwaway ledger");
    }
  }

  @Override
  public long run(Path folder, Duration length) {
    long endNanos = Ticker.SYSTEM.nanos() + length.toNanos();
    try (Doorbuster node = Doorbuster.builder().ledger(ledgerIn(folder)).build()) {
      long waves = 0;
      do {
        Sale sale = open(node, waves / WAVES);
        do {
          wave(sale, waves++);
        } while (waves % WAVES != 0 && hasTime(endNanos));
      } while (hasTime(endNanos));
      return waves * BUYERS;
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

  /** Sales differ, so that few branches stay unseen. */
  private static Sale open(Doorbuster node, long round) {
    Settings settings =
        Settings.sale()
            .startsAt(round % 4 == 3 ? null : Instant.now())
            .userLimit(1)
            .hold(round % 3 == 2 ? null : Duration.ofMinutes(15))
            .rateLimit(
                round % 2 == 0 ? null : Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
            .build();
    String id = "rehearsal-" + round;
    node.create(id, settings, List.of(ItemSpec.of("item", (long) GRANT_WAVES * BUYERS - 1)));
    return node.sale(id);
  }

  private static void wave(Sale sale, long wave) {
    CompletableFuture<?>[] orders = new CompletableFuture<?>[BUYERS];
    for (int i = 0; i < BUYERS; i++) {
      orders[i] = order(sale, "user-" + wave + "-" + i, i % 8 != 0).toCompletableFuture();
    }
    Threads.await(CompletableFuture.allOf(orders));
  }

  private static CompletionStage<?> order(Sale sale, String user, boolean pays) {
    return sale.claimAsync(ClaimRequest.of(user, "item", "key"))
        .thenCompose(
            result -> {
              if (!(result instanceof Granted granted)) {
                return CompletableFuture.completedFuture(true);
              }
              String claim = granted.claim().id();
              CompletionStage<?> step =
                  pays
                      ? sale.confirmAsync(ConfirmRequest.of(claim))
                      : sale.cancelAsync(CancelRequest.of(claim));
              return step.thenApply(answer -> true);
            });
  }

  private static boolean hasTime(long endNanos) {
    return Ticker.SYSTEM.nanos() - endNanos < 0 && !Thread.currentThread().isInterrupted();
  }
}
