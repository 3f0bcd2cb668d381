package dev.doorbuster.internal.rules.waitlist;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Needs;

/** Takes a waiting entry off the waiting list. */
public record WithdrawCommand(String id, Note note) implements FollowUp<Saved<Entry>> {
  @Override
  public void declare(Needs needs, Draft draft) {
    needs.row(RowIds.seqOf(RowIds.ENTRY, id));
  }

  @Override
  public Saved<Entry> decide(Draft draft) {
    if (!(draft.rows().find(RowIds.seqOf(RowIds.ENTRY, id)) instanceof EntryRow row)
        || !row.entry().id().equals(id)) {
      throw DoorbusterException.of(
          Code.NOT_FOUND,
          "campaign %s has no entry %s",
          Inputs.quote(draft.id()),
          Inputs.quote(id));
    }
    if (row.entry().state() == EntryState.WITHDRAWN) {
      return new Records.SavedRecord<>(Waitlist.shown(draft, row.entry()), true);
    }
    if (!row.entry().waiting()) {
      throw DoorbusterException.of(
          Code.IN_USE, "the entry has had its turn; if it was served, cancel its claim");
    }
    draft.expectNotEnded();
    return new Records.SavedRecord<>(Waitlist.shown(draft, withdraw(draft, row, note)), false);
  }

  static EntryRecord withdraw(Draft draft, EntryRow row, Note note) {
    EntryRecord withdrawn = Waitlist.leave(draft, row, EntryState.WITHDRAWN, 0).entry();
    Raffles.note(draft, EventType.ENTRY_WITHDRAWN, withdrawn);
    draft.journal().record(new Change.OfEntry(EventType.ENTRY_WITHDRAWN, withdrawn), note);
    return withdrawn;
  }
}
