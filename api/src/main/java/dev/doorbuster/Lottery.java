package dev.doorbuster;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletionStage;

/** A campaign of the kind {@link Kind#DRAW}. */
public interface Lottery extends CampaignHandle {
  /** Spends a chance. Won or lost, it is durable, and the same key again gets the same draw. */
  DrawResult draw(DrawRequest request);

  /** Like {@link #draw}, without blocking. What that would throw fails the stage. */
  CompletionStage<DrawResult> drawAsync(DrawRequest request);

  /** Makes 1 to 10 draws in one commit, if the user has all the chances. They repeat as a whole. */
  DrawBatchResult drawBatch(DrawRequest request, long count);

  /** Like {@link #drawBatch}, without blocking. */
  CompletionStage<DrawBatchResult> drawBatchAsync(DrawRequest request, long count);

  /** Lists draws, oldest first. */
  Page<Draw> draws(Query query);

  /** Gives a user extra chances, which are spent once the usual ones are used up. */
  Saved<Gift> giveChances(String user, int count, String key, Note note);

  /** Returns how many more times a user can draw now. */
  Chances chances(String user);

  /**
   * Writes the proof that {@code Proof.verify} checks: the same bytes every time. Before the end it
   * throws {@code not_ended} and writes nothing. It takes as long as the campaign is large, and
   * leaves the stream flushed and open.
   */
  void writeProof(OutputStream out) throws IOException;
}
