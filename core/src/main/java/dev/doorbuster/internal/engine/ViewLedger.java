package dev.doorbuster.internal.engine;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.room.Lobby;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.view.View;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The way from a lobby to its campaign's view and queue. */
record ViewLedger(View view, ActiveCampaigns campaigns) implements Lobby.Ledger {
  @Override
  public <R> CompletableFuture<R> submit(Command<R> command) {
    return campaigns.submit(view.id(), command, campaigns.services().nanos(), null);
  }

  @Override
  public @Nullable Snapshot snapshot() {
    return view.snapshot();
  }

  @Override
  public @Nullable Predicate<String> filter(long version) {
    return view.users().wanted(version);
  }
}
