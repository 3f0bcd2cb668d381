package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;

/** Takes a waiting entry out of the line. */
public record WithdrawCommand(String id, Note note) implements FollowUp<Saved<Entry>> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.row(RowIds.seqOf(RowIds.ENTRY, id));
  }

  @Override
  public Saved<Entry> decide(WorkingSet work) {
    ClaimRow row = work.row(RowIds.seqOf(RowIds.ENTRY, id));
    EntryRecord entry = row == null ? null : row.entry();
    if (row == null || entry == null || !entry.id().equals(id)) {
      throw DoorbusterException.of(
          Code.NOT_FOUND, "campaign %s has no entry %s", Inputs.quote(work.id()), Inputs.quote(id));
    }
    if (entry.state() == EntryState.SERVED || entry.state() == EntryState.SKIPPED) {
      throw DoorbusterException.of(
          Code.IN_USE, "the entry has had its turn; if it was served, cancel its claim");
    }
    if (entry.waiting()) {
      CampaignRules.expectNotEnded(work);
      Line.leave(work, row, EntryState.WITHDRAWN, 0);
      Raffles.note(work, EventType.ENTRY_WITHDRAWN, entry);
      work.record(
          new Change.Cause(EventType.ENTRY_WITHDRAWN, note),
          entry.itemNo(),
          requireNonNull(row.entry()));
    }
    return new Records.SavedRecord<>(Line.shown(work, row), !entry.waiting());
  }
}
