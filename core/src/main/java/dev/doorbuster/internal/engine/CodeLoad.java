package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.rules.codes.LoadCodesCommand;
import dev.doorbuster.internal.rules.codes.Loading;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A load of codes: one pass that checks them all, and one that stores a part to a commit. */
final class CodeLoad {
  private static final int CODES_MAX = 1_000_000;

  /** These keep a commit short, since the sale's own commits take turns with it. */
  private static final int PART_CODES_MAX = 2000;

  private static final int PART_CHARS_MAX = 200_000;
  private static final int ATTEMPTS_MAX = 3;
  private static final long WAIT_NANOS_MAX =
      TimeUnit.MILLISECONDS.toNanos(2 * Loading.PATIENCE_MILLIS);
  private static final long PAUSE_MILLIS = 25;

  private final Handle handle;
  private final Iterable<String> codes;
  private final LoadCodesCommand.Request request;

  CodeLoad(Handle handle, String item, Iterable<String> codes, String key, Note note) {
    this.handle = handle;
    this.codes = codes;
    Inputs.item("item", item);
    Inputs.key(key);
    Checked checked = new Checked(codes.iterator());
    String hash = Receipt.hash("load\n" + item, () -> checked);
    if (checked.count == 0) {
      throw DoorbusterException.invalid("codes", "is empty");
    }
    this.request =
        new LoadCodesCommand.Request(item, key, hash, checked.count, requireNonNull(note));
  }

  /** Checks and counts codes as they pass. */
  private static final class Checked implements Iterator<String> {
    private final Iterator<String> codes;
    int count;

    Checked(Iterator<String> codes) {
      this.codes = codes;
    }

    @Override
    public boolean hasNext() {
      return codes.hasNext();
    }

    @Override
    public String next() {
      if (count == CODES_MAX) {
        throw DoorbusterException.invalid("codes", "number over %s: load them in parts", CODES_MAX);
      }
      return Inputs.code("codes[" + count++ + "]", codes.next());
    }
  }

  Saved<CodeCounts> run() {
    Checked checked = new Checked(codes.iterator());
    long reached = 0;
    while (checked.hasNext()) {
      long offset = checked.count;
      List<String> part = new ArrayList<>();
      for (int chars = 0;
          checked.hasNext() && part.size() < PART_CODES_MAX && chars < PART_CHARS_MAX; ) {
        part.add(checked.next());
        chars += part.get(part.size() - 1).length();
      }
      if (offset >= reached) {
        LoadCodesCommand.Progress progress = store(new LoadCodesCommand(request, offset, part));
        if (progress instanceof LoadCodesCommand.Finished finished) {
          return finished.counts();
        }
        reached = ((LoadCodesCommand.Reached) progress).rows();
      }
    }
    throw DoorbusterException.invalid("codes", "must be the same each time that they are read");
  }

  /** Waits for another load to end. A part is safe to repeat, so one slow commit spoils no load. */
  private LoadCodesCommand.Progress store(LoadCodesCommand part) {
    long started = handle.database.ticker().nanos();
    for (int failures = 0; ; ) {
      try {
        LoadCodesCommand.Progress progress = handle.call(part);
        if (!(progress instanceof LoadCodesCommand.Blocked)) {
          return progress;
        }
      } catch (DoorbusterException e) {
        if (e.code() != Code.UNAVAILABLE || part.offset() == 0 || ++failures == ATTEMPTS_MAX) {
          throw e;
        }
      }
      if (handle.database.ticker().nanos() - started > WAIT_NANOS_MAX) {
        throw DoorbusterException.of(
            Code.UNAVAILABLE, "another load of codes is under way in this campaign");
      }
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Deadline.late();
      }
    }
  }
}
