package dev.doorbuster.internal.recovery;

import dev.doorbuster.ClaimState;
import dev.doorbuster.EntryState;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Packer;
import dev.doorbuster.internal.sql.Unpacker;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The packed form of a {@link KeptRow}. Nodes exchange it through the ledger. */
final class KeptRows {
  private static final List<Role> ROLES = List.of(Role.values());
  private static final List<ClaimState> CLAIM_STATES = List.of(ClaimState.values());
  private static final List<EntryState> ENTRY_STATES = List.of(EntryState.values());
  private static final List<KeptRow.Source> SOURCES = List.of(KeptRow.Source.values());

  /** Stands where a claim has its source. */
  private static final int ENTRY = 100;

  private KeptRows() {}

  static void pack(LedgerRow row, List<String> codes, Packer out) {
    pack(row.origin(), out);
    if (row instanceof ClaimRow granted) {
      ClaimRecord claim = granted.claim();
      out.value(claim.item());
      out.number(claim.quantity());
      out.value(claim.reference());
      out.number(
          SOURCES.indexOf(
              row instanceof DrawRow
                  ? KeptRow.Source.DRAW
                  : claim.entrySeq() != 0 ? KeptRow.Source.OFFER : KeptRow.Source.ORDER));
      out.number(CLAIM_STATES.indexOf(claim.state()));
      out.number(claim.expiresMillis());
      out.number(claim.confirmedMillis());
      out.number(claim.partRefunded());
      out.number(codes.size());
      codes.forEach(out::value);
    } else {
      EntryRecord entry = ((EntryRow) row).entry();
      out.value(entry.item());
      out.number(entry.quantity());
      out.value(entry.reference());
      out.number(ENTRY);
      out.number(ENTRY_STATES.indexOf(entry.state()));
      out.number(entry.weight());
    }
  }

  static KeptRow unpack(Unpacker in) {
    LedgerRow.Origin origin = origin(in);
    String item = in.text();
    int quantity = (int) in.number();
    String reference = (String) in.value();
    int source = (int) in.number();
    int state = (int) in.number();
    return source == ENTRY
        ? new KeptRow.OfEntry(
            origin, item, quantity, reference, ENTRY_STATES.get(state), (int) in.number())
        : new KeptRow.OfClaim(
            origin,
            item,
            quantity,
            reference,
            SOURCES.get(source),
            CLAIM_STATES.get(state),
            in.number(),
            in.number(),
            (int) in.number(),
            Stream.generate(in::text).limit(in.number()).toList());
  }

  private static void pack(LedgerRow.Origin origin, Packer out) {
    out.number(origin.identities().size());
    origin
        .identities()
        .forEach(
            (name, hash) -> {
              out.value(name);
              out.value(hash);
            });
    out.value(origin.key());
    out.number(origin.seq());
    out.value(origin.user());
    out.number(ROLES.indexOf(origin.role()));
    out.number(origin.createdAt());
    out.number(origin.groupSeq());
    out.number(origin.groupSize());
  }

  /** The row key is left out: it follows from the rows that the user has when it is made again. */
  private static LedgerRow.Origin origin(Unpacker in) {
    Map<String, String> identities = new TreeMap<>();
    for (long left = in.number(); left > 0; left--) {
      identities.put(in.text(), in.text());
    }
    String key = in.text();
    return new LedgerRow.Origin(
        in.number(),
        in.text(),
        key,
        key,
        ROLES.get((int) in.number()),
        in.number(),
        in.number(),
        (int) in.number(),
        identities);
  }
}
