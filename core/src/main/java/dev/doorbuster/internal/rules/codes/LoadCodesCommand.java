package dev.doorbuster.internal.rules.codes;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stores one part of a load of codes. The last part puts them all on sale.
 *
 * @param offset how many of the load's codes come before these
 */
public record LoadCodesCommand(Request request, long offset, List<String> codes)
    implements Operation<LoadCodesCommand.Progress> {
  /** A whole load, with the hash and the number of its codes. */
  public record Request(String item, String key, String hash, long rows, Note note) {}

  /** How far a load has come. */
  public sealed interface Progress {}

  /** Another load is in the way, and nothing of this one has been stored. */
  public record Blocked() implements Progress {}

  /** So many of its codes have been looked at. */
  public record Reached(long rows) implements Progress {}

  public record Finished(Saved<CodeCounts> counts) implements Progress {}

  private Receipt.Key key() {
    return new Receipt.Key(0, request.key);
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(key());
    ItemState item = draft.before().items().find(request.item);
    if (item != null) {
      needs.add(new Codes.Matching(codes));
      needs.add(new Codes.ExtentOf(item.no()));
    }
  }

  @Override
  public Progress decide(Draft draft) {
    ItemState item = Codes.item(draft, request.item);
    Receipt earlier = Receipt.earlier(draft, key(), request.hash);
    if (earlier != null) {
      return finished(earlier.units(), true);
    }
    draft.expectNotEnded();
    AdjustCommand.expectStockEditable(draft);
    String id = Receipt.hash(request.hash, List.of(request.key, Integer.toString(item.no())));
    Loading loading = draft.state(Loading.NONE);
    boolean ours = loading.id().equals(id);
    long reached = ours ? loading.rows() : 0;
    if (offset > reached) {
      throw DoorbusterException.of(
          Code.UNAVAILABLE, "the load was interrupted, and no code was added");
    }
    if (offset < reached) {
      return new Reached(reached);
    }
    if (ours) {
      return store(draft, item, loading);
    }
    if (!loading.equals(Loading.NONE)) {
      loading.clearIfAbandoned(draft);
      return new Blocked();
    }
    long after = requireNonNull(draft.get(new Codes.ExtentOf(item.no()))).lastPlace();
    return store(draft, item, new Loading(id, item.no(), after, 0, 0, 0));
  }

  private Progress store(Draft draft, ItemState item, Loading loading) {
    Set<String> known = new HashSet<>();
    for (Codes.Placed found : Codes.get(draft, new Codes.Matching(codes))) {
      if (!canMove(draft, found, item)) {
        known.add(found.code());
      }
    }
    List<Codes.Placed> added = new ArrayList<>();
    long stored = loading.stored();
    for (String code : codes) {
      if (known.add(code)) {
        added.add(new Codes.Placed(item.no(), loading.after() + ++stored, code));
      }
    }
    draft.put(new Codes.Added(), added);
    long rows = offset + codes.size();
    if (rows < request.rows) {
      draft.set(new Loading(loading.id(), item.no(), loading.after(), rows, stored, draft.now()));
      return new Reached(rows);
    }
    draft.set(Loading.NONE);
    Codes.adjust(draft, item, stored, key(), request.hash, request.note);
    return finished(stored, false);
  }

  /**
   * A withdrawn code can go to another item, which mends a load to the wrong one. It never comes
   * back to its own, or loading a file again would undo a withdrawal. After a loss, it may have
   * been withdrawn because a buyer has it.
   */
  private static boolean canMove(Draft draft, Codes.Placed code, ItemState to) {
    return code.withdrawn() && code.itemNo() != to.no() && draft.before().gaps().latest() == 0;
  }

  private Finished finished(long added, boolean repeated) {
    return new Finished(
        new Records.SavedRecord<>(
            new Records.CodeCountsRecord(added, request.rows - added), repeated));
  }
}
