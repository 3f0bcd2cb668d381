package dev.doorbuster.internal.rules.codes;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Gives codes to the claims that a transaction has confirmed, and puts them into its answers. It
 * comes after all decisions, so it reads exactly the codes that go out, whichever rule confirmed.
 */
public final class Handout {
  private final Draft draft;

  /** The claims that have just been confirmed, by the number of that event. */
  private final Map<Long, ClaimRecord> confirmed = new TreeMap<>();

  private final Map<Integer, Long> unitsByItem = new HashMap<>();

  /** The codes that reinstated claims must have, by claim. */
  private final Map<Long, List<Codes.Placed>> owed = new HashMap<>();

  public Handout(Draft draft) {
    this.draft = draft;
    Diff diff = draft.diff();
    diff.forEach(Codes.OfClaim.class, (claim, codes) -> owed.put(claim.claimSeq(), codes));
    for (LedgerRow row : diff.made()) {
      if (row instanceof ClaimRow made) {
        note(row.seq(), made.claimAsMade());
      }
    }
    for (Journal.Numbered event : diff.events()) {
      if (event.change() instanceof Change.Moved moved) {
        note(event.seq(), moved.claim());
      }
    }
  }

  private void note(long seq, ClaimRecord claim) {
    if (claim.state() == ClaimState.CONFIRMED && hasCodes(draft.before(), claim)) {
      confirmed.put(seq, claim);
      unitsByItem.merge(claim.itemNo(), (long) claim.quantity(), Long::sum);
    }
  }

  /** Tells whether a claim has codes. It keeps them when it is refunded. */
  public static boolean hasCodes(Snapshot campaign, ClaimRecord claim) {
    return claim.confirmedMillis() != 0 && campaign.items().get(claim.itemNo()).spec().codes();
  }

  /** Names the next codes, and those of the claims that answers repeat. */
  public void declare(Needs needs, List<?> answers) {
    unitsByItem.forEach((itemNo, units) -> needs.add(new Codes.Next(itemNo, units)));
    Set<Long> fresh = confirmed.values().stream().map(ClaimRecord::seq).collect(Collectors.toSet());
    for (Object answer : answers) {
      Object unused =
          Records.mapClaims(
              answer,
              claim -> {
                if (hasCodes(draft.before(), claim) && !fresh.contains(claim.seq())) {
                  needs.add(new Codes.OfClaim(claim.seq()));
                }
                return claim;
              });
    }
  }

  public void give() {
    Map<Integer, List<ClaimRecord>> byItem =
        confirmed.values().stream().collect(Collectors.groupingBy(ClaimRecord::itemNo));
    byItem.forEach(
        (itemNo, claims) -> {
          long units = requireNonNull(unitsByItem.get(itemNo));
          List<Codes.Placed> next = Codes.get(draft, new Codes.Next(itemNo, units));
          if (next.size() < units || draft.state(Loading.NONE).holds(next.get(next.size() - 1))) {
            throw DoorbusterException.of(
                Code.UNAVAILABLE,
                "item %s has fewer codes than units: run an audit",
                Inputs.quote(claims.get(0).item()));
          }
          if (!owed.isEmpty()) {
            next =
                moveToFront(
                    claims.stream()
                        .flatMap(claim -> requireNonNull(owed.get(claim.seq())).stream())
                        .toList(),
                    next);
          }
          int from = 0;
          for (ClaimRecord claim : claims) {
            draft.put(new Codes.OfClaim(claim.seq()), next.subList(from, from + claim.quantity()));
            from += claim.quantity();
          }
        });
  }

  /**
   * Codes are given in order, so those that are owed change places with the next ones, which lie
   * before them and so were shown too. Returns what then comes next.
   */
  private List<Codes.Placed> moveToFront(List<Codes.Placed> wanted, List<Codes.Placed> next) {
    Set<Codes.Placed> inFront = Set.copyOf(next);
    Set<Codes.Placed> chosen = Set.copyOf(wanted);
    Iterator<Codes.Placed> displaced =
        next.stream().filter(code -> !chosen.contains(code)).iterator();
    List<Codes.Placed> front = new ArrayList<>();
    List<Codes.Placed> moved = new ArrayList<>();
    for (Codes.Placed code : wanted) {
      front.add(code.at(next.get(front.size()).place()));
      if (!inFront.contains(code)) {
        moved.add(displaced.next().at(code.place()));
      }
    }
    moved.addAll(front);
    draft.put(new Codes.Reordered(next.get(0).itemNo()), moved);
    return front;
  }

  public <R> R withCodes(R answer) {
    return Records.mapClaims(
        answer,
        claim ->
            hasCodes(draft.before(), claim)
                ? claim.withCodes(Codes.texts(Codes.get(draft, new Codes.OfClaim(claim.seq()))))
                : claim);
  }
}
