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
  /** Returns the answer, having entered any change in the book. It throws only before changing. */
  Object decide(Book book);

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
    public Object decide(Book book) {
      return ClaimRules.claim(book, request);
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
    public Object decide(Book book) {
      return DrawRules.draw(book, request);
    }
  }

  record Confirm(ConfirmRequest request) implements Command {
    @Override
    public Object decide(Book book) {
      return ClaimRules.confirm(book, request);
    }
  }

  record Cancel(CancelRequest request) implements Command {
    @Override
    public Object decide(Book book) {
      return ClaimRules.cancel(book, request);
    }
  }

  record Give(String user, int count, String key, Note note) implements Command {
    @Override
    public Object decide(Book book) {
      return DrawRules.give(book, this);
    }
  }

  /** Asks only that what is due be written, and answers with the campaign. */
  record Tick() implements Command {
    @Override
    public Object decide(Book book) {
      return book.campaign();
    }
  }

  record Edit(long revision, Settings settings, Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return CampaignRules.edit(book, this);
    }
  }

  record Pause(Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return CampaignRules.move(book, Phase.PAUSED, EventType.CAMPAIGN_PAUSED, note);
    }
  }

  record Resume(Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return CampaignRules.move(book, Phase.RUNNING, EventType.CAMPAIGN_RESUMED, note);
    }
  }

  record End(Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return CampaignRules.move(book, Phase.ENDED, EventType.CAMPAIGN_ENDED, note);
    }
  }

  record Delete() implements Operation {
    @Override
    public Object decide(Book book) {
      return CampaignRules.delete(book);
    }
  }

  record AddItems(List<ItemSpec> items, Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return ItemRules.add(book, items, note);
    }
  }

  /** Takes the name, limit and odds of {@code to}, if the item still has those of {@code from}. */
  record EditItem(ItemSpec from, ItemSpec to, Note note) implements Operation {
    @Override
    public Object decide(Book book) {
      return ItemRules.edit(book, this);
    }
  }

  record Adjust(AdjustmentRequest request) implements Operation {
    @Override
    public Object decide(Book book) {
      return ItemRules.adjust(book, request);
    }
  }
}
