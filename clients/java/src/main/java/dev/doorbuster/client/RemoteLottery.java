package dev.doorbuster.client;

import static dev.doorbuster.client.Transport.await;

import dev.doorbuster.Chances;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawBatchResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Drawn;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Gift;
import dev.doorbuster.Inputs;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Saved;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletionStage;

/** The routes of a draw. */
final class RemoteLottery extends RemoteCampaign implements Lottery {
  RemoteLottery(Transport transport, String id) {
    super(transport, id);
  }

  @Override
  public DrawResult draw(DrawRequest request) {
    return await(drawAsync(request));
  }

  @Override
  public CompletionStage<DrawResult> drawAsync(DrawRequest request) {
    return decide(DrawResult.class, Drawn.class, spin("/draws", request));
  }

  @Override
  public DrawBatchResult drawBatch(DrawRequest request, long count) {
    return await(drawBatchAsync(request, count));
  }

  @Override
  public CompletionStage<DrawBatchResult> drawBatchAsync(DrawRequest request, long count) {
    return decide(
        DrawBatchResult.class,
        DrawnBatch.class,
        spin("/draws/batch", request).with("count", count));
  }

  private Call spin(String route, DrawRequest request) {
    return Call.post(path + route)
        .key(request.key())
        .with("user", request.user())
        .with("tier", request.tier())
        .with("pass", request.pass());
  }

  @Override
  public Page<Draw> draws(Query query) {
    return page(Draw.class, "draws", query);
  }

  @Override
  public Saved<Gift> giveChances(String user, int count, String key, Note note) {
    Call call = Call.post(path + "/chances").key(key).with("user", Inputs.text("user", user));
    return saved(Gift.class, call.with("count", count).with(note));
  }

  @Override
  public Chances chances(String user) {
    return read(
        Chances.class, Call.get(path + "/chances").param("user", Inputs.text("user", user)));
  }

  @Override
  public void writeProof(OutputStream out) throws IOException {
    downloadProof(out);
  }
}
