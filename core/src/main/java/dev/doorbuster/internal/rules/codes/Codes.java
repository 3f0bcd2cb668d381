package dev.doorbuster.internal.rules.codes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.util.List;

/** What the rules read and write of a campaign's codes. */
public final class Codes {
  /** A code at its place among an item's. The place of a withdrawn one is negated. */
  public record Placed(int itemNo, long place, String code) {
    Placed at(long other) {
      return new Placed(itemNo, other, code);
    }

    boolean withdrawn() {
      return place < 0;
    }

    @Override
    public String toString() {
      return "code " + place + " of item " + itemNo;
    }
  }

  /** Some codes in order: a lookup that finds none finds an empty list. */
  public sealed interface Selection extends Lookup<List<Placed>> {}

  /** So many of the codes that are next in turn. */
  public record Next(int itemNo, long count) implements Selection {}

  /** Wherever the campaign has these codes. It may find others too. */
  public record Matching(List<String> codes) implements Selection {}

  public record OfClaim(long claimSeq) implements Selection {}

  /** The codes that the event with this number withdrew. */
  public record Withdrawn(int itemNo, long seq) implements Selection {}

  /** Codes to be stored. It is only written. */
  public record Added() implements Selection {}

  /** Codes that are to stand at these places, in place of those that do. It is only written. */
  public record Reordered(int itemNo) implements Selection {}

  /** The highest place that an item's codes have had, and the highest that a claim has. */
  public record Extent(long lastPlace, long lastGiven) {}

  public record ExtentOf(int itemNo) implements Lookup<Extent> {}

  /** The place after which an item's codes are to be deleted. It is only written. */
  public record DiscardedAfter(int itemNo) implements Lookup<Long> {}

  private Codes() {}

  /** Returns an item, or throws unless its units are codes. */
  static ItemState item(Draft draft, String id) {
    ItemState item = draft.item(id);
    if (!item.spec().codes()) {
      throw DoorbusterException.invalid(
          "item", "%s has no codes: only an item that is made with them does", Inputs.quote(id));
    }
    return item;
  }

  static List<Placed> get(Draft draft, Selection selection) {
    return requireNonNullElse(draft.get(selection), List.of());
  }

  static boolean isUnused(Draft draft, ItemState item, Placed code) {
    return code.itemNo() == item.no()
        && code.place() > requireNonNull(draft.get(new ExtentOf(item.no()))).lastGiven()
        && !draft.state(Loading.NONE).holds(code);
  }

  /** Ends the doubt about an item that goes on with these codes, unless they too were shown. */
  static void open(Draft draft, int itemNo, List<Placed> next) {
    draft.set(
        draft
            .state(DoubtedCodes.NONE)
            .openedAt(itemNo, next.isEmpty() ? Long.MAX_VALUE : next.get(0).place()));
  }

  public static List<String> texts(List<Placed> codes) {
    return codes.stream().map(Placed::code).toList();
  }

  /** Changes an item's stock by the codes that were loaded or withdrawn, and keeps the receipt. */
  static void adjust(
      Draft draft, ItemState item, long delta, Receipt.Key key, String request, Note note) {
    draft.put(key, new Receipt(request, draft.journal().nextSeq(), Math.abs(delta)));
    if (delta != 0) {
      AdjustCommand.apply(draft, item, delta, null, null, note);
    }
  }
}
