package dev.doorbuster.internal.rules.codes;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.util.List;
import java.util.Set;

/**
 * Takes unused codes off sale, as far as no hold needs them, once for its key.
 *
 * @param named the codes to take, or none for those that are next in turn
 */
public record WithdrawCodesCommand(
    String item, List<String> named, long count, String key, Note note)
    implements Operation<Saved<List<String>>> {
  private static final int CODES_MAX = 10_000;

  public WithdrawCodesCommand {
    Inputs.item("item", item);
    Inputs.key(key);
    requireNonNull(note);
  }

  public static WithdrawCodesCommand next(String item, long count, String key, Note note) {
    return new WithdrawCodesCommand(
        item, List.of(), Inputs.range("count", count, 1, CODES_MAX), key, note);
  }

  public static WithdrawCodesCommand named(String item, List<String> codes, String key, Note note) {
    if (codes.isEmpty() || codes.size() > CODES_MAX) {
      throw DoorbusterException.invalid(
          "codes", "number %s; one call takes 1 to %s", codes.size(), CODES_MAX);
    }
    for (int i = 0; i < codes.size(); i++) {
      Inputs.code("codes[" + i + "]", codes.get(i));
    }
    return new WithdrawCodesCommand(item, List.copyOf(codes), codes.size(), key, note);
  }

  private Receipt.Key receiptKey() {
    return new Receipt.Key(0, key);
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    ItemState of = draft.before().items().find(item);
    if (of != null) {
      needs.add(receiptKey());
      if (draft.state(DoubtedCodes.NONE).has(of)) {
        needs.add(new Codes.Next(of.no(), count + 1));
      }
      needs.add(new Codes.ExtentOf(of.no()));
      needs.then(
          more -> {
            Receipt earlier = draft.get(receiptKey());
            more.add(
                earlier == null ? candidates(of) : new Codes.Withdrawn(of.no(), earlier.seq()));
          });
    }
  }

  private Codes.Selection candidates(ItemState of) {
    return named.isEmpty() ? new Codes.Next(of.no(), count) : new Codes.Matching(named);
  }

  @Override
  public Saved<List<String>> decide(Draft draft) {
    ItemState of = Codes.item(draft, item);
    String request = Receipt.hash("withdraw\n" + item + "\n" + count, named);
    Receipt earlier = Receipt.earlier(draft, receiptKey(), request);
    if (earlier != null) {
      // One that took nothing had no event, so its number has gone to another.
      List<Codes.Placed> taken =
          earlier.units() == 0
              ? List.of()
              : Codes.get(draft, new Codes.Withdrawn(of.no(), earlier.seq()));
      return new Records.SavedRecord<>(Codes.texts(taken), true);
    }
    Set<String> wanted = Set.copyOf(named);
    List<Codes.Placed> unused =
        Codes.get(draft, candidates(of)).stream()
            .filter(
                code ->
                    Codes.isUnused(draft, of, code)
                        && (wanted.isEmpty() || wanted.contains(code.code())))
            .toList();
    if (draft.state(DoubtedCodes.NONE).has(of)) {
      clearDoubt(draft, of, unused);
    } else {
      AdjustCommand.expectStockEditable(draft);
    }
    List<Codes.Placed> taken = unused.stream().limit(of.untaken()).toList();
    draft.put(new Codes.Withdrawn(of.no(), draft.journal().nextSeq()), taken);
    Codes.adjust(draft, of, -taken.size(), receiptKey(), request, note);
    return new Records.SavedRecord<>(Codes.texts(taken), false);
  }

  /** The item can open once its next code goes, so none of these may be left for a hold. */
  private void clearDoubt(Draft draft, ItemState of, List<Codes.Placed> taken) {
    if (taken.size() > of.untaken()) {
      throw DoorbusterException.of(
          Code.BELOW_COMMITTED,
          "holds need %s of these codes, which may have been shown: first load more, or cancel the holds",
          taken.size() - of.untaken());
    }
    List<Codes.Placed> next = Codes.get(draft, new Codes.Next(of.no(), count + 1));
    Set<Codes.Placed> gone = Set.copyOf(taken);
    if (!next.isEmpty() && gone.contains(next.get(0))) {
      Codes.open(draft, of.no(), next.stream().filter(code -> !gone.contains(code)).toList());
    }
  }
}
