package dev.doorbuster.internal.engine;

import dev.doorbuster.Status;
import java.util.List;

/** A node's status at one moment. */
record NodeStatus(
    String dialect,
    boolean ledgerUp,
    Status.Redis redis,
    int waiting,
    List<Integer> shardsDown,
    List<String> campaignsDown)
    implements Status {}
