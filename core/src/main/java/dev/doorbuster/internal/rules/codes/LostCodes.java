package dev.doorbuster.internal.rules.codes;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Reinstated;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.stock.LostClaims;
import java.util.List;
import java.util.Map;

/** Gives reinstated claims the very codes that their buyers were shown. */
public record LostCodes(Draft draft) implements LostClaims.KeptCodes {
  private static Codes.Matching lookup(String code) {
    return new Codes.Matching(List.of(code));
  }

  public void declare(Needs needs, KeptRow.OfClaim line) {
    ItemState item = draft.before().items().find(line.item());
    if (item != null && !line.codes().isEmpty()) {
      needs.add(new Codes.ExtentOf(item.no()));
      line.codes().forEach(code -> needs.add(lookup(code)));
    }
  }

  /** Notes how far codes were shown, whether or not the claim can be reinstated. */
  public void note(KeptRow.OfClaim line) {
    unused(line)
        .forEach(
            code -> draft.set(draft.state(DoubtedCodes.NONE).shown(code.itemNo(), code.place())));
  }

  private List<Codes.Placed> unused(KeptRow.OfClaim line) {
    ItemState item = draft.before().items().find(line.item());
    return item == null
        ? List.of()
        : line.codes().stream()
            .flatMap(
                code ->
                    Codes.get(draft, lookup(code)).stream()
                        .filter(
                            found ->
                                found.code().equals(code) && Codes.isUnused(draft, item, found)))
            .toList();
  }

  @Override
  public boolean canGive(KeptRow.OfClaim line) {
    return line.state() != ClaimState.CONFIRMED
        || !draft.item(line.item()).spec().codes()
        || unused(line).size() == line.quantity();
  }

  @Override
  public void give(KeptRow.OfClaim line, long claimSeq) {
    if (line.state() == ClaimState.CONFIRMED && !line.codes().isEmpty()) {
      draft.put(new Codes.OfClaim(claimSeq), unused(line));
      // Another lost history may have shown them to someone else.
      line.codes().forEach(code -> draft.put(lookup(code), List.of()));
    }
  }

  /**
   * Ends a reinstatement that left nothing out. It opens each item for which the nodes remembered
   * every code from the next in turn on, unless a node that may have shown more is gone.
   */
  public static final class Open implements Operation<Reinstated> {
    private static List<Integer> items(Draft draft) {
      DoubtedCodes doubted = draft.state(DoubtedCodes.NONE);
      return doubted.shownUpTo().entrySet().stream()
          .filter(item -> !doubted.nodeLost() && item.getValue() > 0)
          .map(Map.Entry::getKey)
          .toList();
    }

    @Override
    public void declare(Needs needs, Draft draft) {
      items(draft).forEach(no -> needs.add(new Codes.Next(no, 1)));
    }

    @Override
    public Reinstated decide(Draft draft) {
      items(draft).forEach(no -> Codes.open(draft, no, Codes.get(draft, new Codes.Next(no, 1))));
      return new Records.ReinstatedRecord(0, 0);
    }
  }
}
