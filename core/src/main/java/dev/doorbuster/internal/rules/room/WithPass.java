package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.Room;
import dev.doorbuster.RoomKey;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Purchase;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A purchase, behind the campaign's room if it has one. */
public record WithPass<R>(Purchase<R> asked, String key, @Nullable String pass)
    implements Purchase<R> {
  private static final Refusal MISSING =
      Refusal.of(
          Code.PASS_REQUIRED,
          "the campaign has a waiting room: send the pass that it gave the buyer");
  private static final Refusal NOT_VALID =
      Refusal.of(
          Code.PASS_REQUIRED, "the pass has run out, or is not from this campaign's waiting room");
  private static final Refusal NOT_THEIRS =
      Refusal.of(Code.PASS_REQUIRED, "the pass belongs to another user");
  private static final Refusal SPENT =
      Refusal.of(Code.PASS_REQUIRED, "the pass has had its one purchase");

  @Override
  public String user() {
    return asked.user();
  }

  @Override
  public List<Units> units() {
    return asked.units();
  }

  @Override
  public int cost() {
    return asked.cost();
  }

  @Override
  public R refused(Refusal refusal) {
    return asked.refused(refusal);
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    RoomKeys keys = RoomKeys.of(campaign);
    return keys != null && campaign.state(now) == CampaignState.OPEN && read(campaign, now) == null
        ? unreadable()
        : asked.refusalForNewcomer(campaign, now);
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    asked.declare(needs, draft);
    RoomKey.Pass shown = read(draft.before(), draft.now());
    if (shown != null) {
      needs.add(new Admission.Of(Admission.ticketOf(shown)));
    }
  }

  /** Before the start no pass is needed, and in any other closed state all is refused anyway. */
  @Override
  public R decide(Draft draft) {
    Room room = draft.settings().room();
    if (room == null
        || draft.state() != CampaignState.OPEN
        || draft.rows().find(user(), key) != null) {
      return asked.decide(draft);
    }
    RoomKey.Pass shown = read(draft.before(), draft.now());
    Admission admission =
        shown == null ? null : draft.get(new Admission.Of(Admission.ticketOf(shown)));
    if (admission == null
        || !admission.pass(draft.id()).equals(shown)
        || (!admission.open() && admission.owner() == null)) {
      return refused(unreadable());
    }
    Seed.Hasher ticketKey = draft.hasher(requireNonNull(draft.find(RoomKeys.class)).ticketKey());
    if (admission.open()
        ? !Ticket.serves(ticketKey, admission.ticket(), user())
        : !user().equals(admission.owner())) {
      return refused(NOT_THEIRS);
    }
    if (!admission.open() && room.perUnit() != null) {
      return refused(SPENT);
    }
    long before = draft.journal().nextSeq();
    R answer = asked.decide(draft);
    if (admission.open() && draft.journal().nextSeq() != before) {
      draft.put(new Admission.Of(admission.ticket()), admission.usedBy(user()));
      draft.set(draft.state(Passes.NONE).afterUse());
    }
    return answer;
  }

  private RoomKey.@Nullable Pass read(Snapshot campaign, long now) {
    RoomKeys keys = pass == null ? null : RoomKeys.of(campaign);
    return keys == null
        ? null
        : keys.passKey().check(campaign.id(), pass, Instant.ofEpochMilli(now)).orElse(null);
  }

  private Refusal unreadable() {
    return pass == null ? MISSING : NOT_VALID;
  }
}
