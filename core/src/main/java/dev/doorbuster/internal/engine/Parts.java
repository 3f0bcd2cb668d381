package dev.doorbuster.internal.engine;

import dev.doorbuster.internal.async.Callbacks;
import dev.doorbuster.internal.gate.Gates;
import dev.doorbuster.internal.ledger.Crew;
import dev.doorbuster.internal.sql.Database;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** What the desks of one node share. */
record Parts(
    Database database,
    Crew crew,
    Gates gates,
    Executor loaders,
    Callbacks callbacks,
    Meters meters,
    AtomicLong filterBudgetBytes,
    int queueMax) {}
