package dev.doorbuster.internal.engine;

import com.github.benmanes.caffeine.cache.Cache;
import dev.doorbuster.internal.call.OpenCalls;
import dev.doorbuster.internal.gate.GateServices;
import dev.doorbuster.internal.ledger.LedgerScheduler;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.report.RefusalSaver;
import dev.doorbuster.internal.room.Lobby;
import dev.doorbuster.internal.rules.room.Admission;
import dev.doorbuster.internal.sql.Database;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** What the campaigns of one node share. */
record NodeServices(
    Database database,
    Recovery recovery,
    LedgerScheduler scheduler,
    GateServices gates,
    Executor loaders,
    NodeCapacity capacity,
    OpenCalls openCalls,
    NodeMeters meters,
    RefusalSaver refusals,
    Semaphore rebuilds,
    AtomicLong filterBudgetBytes,
    Cache<Lobby.Known, Admission> admissions,
    long viewBytesMax) {
  long nanos() {
    return database.ticker().nanos();
  }
}
