package dev.doorbuster.internal.rules.draw;

import dev.doorbuster.Gift;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.time.Instant;

/** Gives a user extra chances, once for its key. */
public record GiveCommand(String user, int count, String key, Note note)
    implements FollowUp<Saved<Gift>> {
  /** The gift that a user has had under a key. */
  public record Key(String user, String key) implements Lookup<Gift> {}

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.user(user);
    needs.addFor(user, new Key(user, key));
  }

  @Override
  public Saved<Gift> decide(Draft draft) {
    draft.expectKind(Kind.DRAW);
    Gift earlier = draft.get(new Key(user, key));
    if (earlier != null) {
      if (earlier.count() != count) {
        throw Errors.keyReused();
      }
      return new Records.SavedRecord<>(earlier, true);
    }
    draft.expectNotEnded();
    Account account = draft.rows().account(user);
    account.set(account.totals().plusGiven(count));
    Gift gift = new Records.GiftRecord(user, key, count, Instant.ofEpochMilli(draft.now()));
    draft.journal().record(new Change.ChancesGiven(gift), note);
    draft.put(new Key(user, key), gift);
    return new Records.SavedRecord<>(gift, false);
  }
}
