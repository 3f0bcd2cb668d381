package dev.doorbuster.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.stock.ImportClaimsCommand;
import dev.doorbuster.internal.store.DraftReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** An import of claims: one pass that checks every row, and one that writes a chunk to a commit. */
final class ImportRun {
  private static final int ROWS_MAX = 1_000_000;
  private static final int CHUNK_ROWS = 500;
  private static final int PROBLEMS_MAX = 20;
  private static final long LINES_MASK = 0xffff;

  private final Handle handle;
  private final Iterable<ImportedClaim> rows;
  private final Map<Integer, Long> taken = new HashMap<>();
  private final List<DoorbusterException> problems = new ArrayList<>();
  private final BitSet fresh = new BitSet();

  /**
   * For each row so far, two hashes: of what it is known by, and of the rest. A map would take six
   * times the heap.
   */
  private long[] seen = new long[2 * 4 * CHUNK_ROWS];

  private int slotsUsed;
  private int count;
  private long bad;
  private int parts;
  private long imported;

  ImportRun(Handle handle, Iterable<ImportedClaim> rows) {
    this.handle = handle;
    this.rows = rows;
  }

  ImportCounts check() {
    // Holds that are due give their units back first.
    handle.get();
    checkChunk(List.of());
    inChunks(index -> true, this::checkChunk);
    if (bad > 0) {
      List<String> messages = problems.stream().map(DoorbusterException::getMessage).toList();
      DoorbusterException refusal =
          DoorbusterException.invalid(
              "rows",
              "cannot be imported, and none was. %s are at fault: %s",
              bad,
              String.join("; ", messages));
      // So that each can be translated by its own pattern.
      problems.forEach(refusal::addSuppressed);
      throw refusal;
    }
    return new Records.ImportCountsRecord(fresh.cardinality(), count - fresh.cardinality());
  }

  ImportCounts write(Note note) {
    check();
    inChunks(fresh::get, chunk -> writeChunk(chunk, note));
    return new Records.ImportCountsRecord(imported, count - imported);
  }

  private void writeChunk(List<ImportedClaim> chunk, Note note) {
    try {
      imported += handle.call(new ImportClaimsCommand(chunk, ++parts, note));
    } catch (DoorbusterException e) {
      if (imported == 0) {
        throw e;
      }
      // "Unavailable" promises that nothing was taken.
      throw DoorbusterException.of(
          e.code() == Code.UNAVAILABLE ? Code.OUTCOME_UNKNOWN : e.code(),
          e,
          "the import stopped at row %s, with the %s claims before it stored, of %s new ones. Sent again, it adds only the rest. It stopped because: %s",
          chunk.get(0).row(),
          imported,
          fresh.cardinality(),
          e.getMessage());
    }
  }

  private void inChunks(IntPredicate wanted, Consumer<List<ImportedClaim>> action) {
    List<ImportedClaim> chunk = new ArrayList<>();
    int index = 0;
    for (ImportedClaim row : rows) {
      if (index == ROWS_MAX) {
        throw DoorbusterException.invalid("rows", "number over %s: import them in parts", ROWS_MAX);
      }
      if (wanted.test(index++) && chunk.add(row) && chunk.size() == CHUNK_ROWS) {
        action.accept(List.copyOf(chunk));
        chunk.clear();
      }
    }
    if (!chunk.isEmpty()) {
      action.accept(List.copyOf(chunk));
    }
  }

  private void checkChunk(List<ImportedClaim> chunk) {
    Draft draft =
        handle.read(
            (session, found) -> {
              DraftReader reader = new DraftReader(session, found);
              Needs needs = new Needs();
              new ImportClaimsCommand(chunk, 0, Note.none()).declare(needs, reader.draft());
              reader.read(needs);
              return reader.draft();
            });
    ImportClaimsCommand.expectImportable(draft);
    for (ImportedClaim row : chunk) {
      try {
        fresh.set(count, !repeatsEarlierRow(row) && ImportClaimsCommand.isNew(draft, row, taken));
      } catch (DoorbusterException e) {
        if (bad++ < PROBLEMS_MAX) {
          problems.add(
              DoorbusterException.of(e.code(), e, "row %s: %s", row.row(), e.getMessage()));
        }
      }
      count++;
    }
  }

  private boolean repeatsEarlierRow(ImportedClaim row) {
    // A changed basket may have had an item several times, all but one of them cancelled.
    boolean takenOut = row.inBasket() && row.state() == ClaimState.CANCELLED;
    long id =
        hash(
            row.user()
                + "\n"
                + row.key()
                + "\n"
                + row.item()
                + (takenOut ? "\n" + row.quantity() + "\n" + row.createdAt() : ""));
    long rest =
        hash(row.quantity() + "\n" + row.state() + "\n" + requireNonNullElse(row.reference(), ""));
    int slot = roomFor(id);
    boolean known = seen[slot] != 0;
    if (known && seen[slot + 1] != rest) {
      throw DoorbusterException.of(
          Code.KEY_REUSED,
          "an earlier row has this user, key and item with another quantity, state or reference");
    }
    seen[slot] = id;
    seen[slot + 1] = rest;
    if (!known && row.inBasket()) {
      checkBasket(row);
    }
    return known;
  }

  /**
   * Keeps a basket's number of lines in the low bits, under a hash of what its live lines share.
   */
  private void checkBasket(ImportedClaim row) {
    long id = hash(row.user() + "\n" + row.key());
    int slot = roomFor(id);
    long lines = seen[slot + 1] & LINES_MASK;
    long before = seen[slot + 1] & ~LINES_MASK;
    long own =
        row.state() == ClaimState.CANCELLED
            ? before
            : hash(row.state() + "\n" + (row.state() == ClaimState.HELD ? row.expiresAt() : ""))
                & ~LINES_MASK;
    seen[slot] = id;
    ImportClaimsCommand.expectInBasket(before == 0 || before == own, lines);
    seen[slot + 1] = own | (lines + 1);
  }

  private int roomFor(long id) {
    if (8L * slotsUsed > 3L * seen.length) {
      long[] old = seen;
      seen = new long[2 * old.length];
      for (int i = 0; i < old.length; i += 2) {
        if (old[i] != 0) {
          System.arraycopy(old, i, seen, slot(old[i]), 2);
        }
      }
    }
    int slot = slot(id);
    slotsUsed += seen[slot] == 0 ? 1 : 0;
    return slot;
  }

  private int slot(long id) {
    int slot = 2 * (int) ((id >>> 1) % (seen.length / 2));
    while (seen[slot] != 0 && seen[slot] != id) {
      slot = (slot + 2) % seen.length;
    }
    return slot;
  }

  private static long hash(String text) {
    return HexFormat.fromHexDigitsToLong(Seed.sha256(text.getBytes(UTF_8)), 0, 16) | 1;
  }
}
