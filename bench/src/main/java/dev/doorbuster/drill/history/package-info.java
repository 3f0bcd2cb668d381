/** What a drill leaves behind: plain records of every call, answer, fault and ledger row. */
@NullMarked
package dev.doorbuster.drill.history;

import org.jspecify.annotations.NullMarked;
