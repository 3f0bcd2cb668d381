package dev.doorbuster.internal.rules;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Phase;
import java.util.List;

/** Something asked of one campaign. */
public sealed interface Command {
  /** Returns the answer, having entered any change in the work. It throws only before changing. */
  Object decide(WorkingSet work);

  /** A claim or a draw: what the crowd sends, and what the view and the gate can turn away. */
  sealed interface Purchase extends Command {
    String user();

    String key();
  }

  /** An operator's change. It has a transaction to itself, so no batch sees the rules move. */
  sealed interface Operation extends Command {}

  record Buy(ClaimRequest request) implements Purchase {
    @Override
    public String user() {
      return request.user();
    }

    @Override
    public String key() {
      return request.key();
    }

    @Override
    public Object decide(WorkingSet work) {
      return ClaimRules.claim(work, request);
    }
  }

  record Spin(DrawRequest request) implements Purchase {
    @Override
    public String user() {
      return request.user();
    }

    @Override
    public String key() {
      return request.key();
    }

    @Override
    public Object decide(WorkingSet work) {
      return DrawRules.draw(work, request);
    }
  }

  record Confirm(ConfirmRequest request) implements Command {
    @Override
    public Object decide(WorkingSet work) {
      return ClaimRules.confirm(work, request);
    }
  }

  record Cancel(CancelRequest request) implements Command {
    @Override
    public Object decide(WorkingSet work) {
      return ClaimRules.cancel(work, request);
    }
  }

  record Give(String user, int count, String key, Note note) implements Command {
    @Override
    public Object decide(WorkingSet work) {
      return DrawRules.give(work, this);
    }
  }

  /** Asks only that what is due be written, and answers with the campaign. */
  record Tick() implements Command {
    @Override
    public Object decide(WorkingSet work) {
      return work.campaign();
    }
  }

  record Edit(long revision, Settings settings, Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return CampaignRules.edit(work, this);
    }
  }

  record Pause(Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return CampaignRules.move(work, Phase.PAUSED, EventType.CAMPAIGN_PAUSED, note);
    }
  }

  record Resume(Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return CampaignRules.move(work, Phase.RUNNING, EventType.CAMPAIGN_RESUMED, note);
    }
  }

  record End(Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return CampaignRules.move(work, Phase.ENDED, EventType.CAMPAIGN_ENDED, note);
    }
  }

  record Delete() implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return CampaignRules.delete(work);
    }
  }

  record AddItems(List<ItemSpec> items, Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return ItemRules.add(work, items, note);
    }
  }

  /** Takes the name, limit and odds of {@code to}, if the item still has those of {@code from}. */
  record EditItem(ItemSpec from, ItemSpec to, Note note) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return ItemRules.edit(work, this);
    }
  }

  record Adjust(AdjustmentRequest request) implements Operation {
    @Override
    public Object decide(WorkingSet work) {
      return ItemRules.adjust(work, request);
    }
  }
}
