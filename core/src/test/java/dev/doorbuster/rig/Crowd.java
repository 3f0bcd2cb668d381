package dev.doorbuster.rig;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Draw;
import dev.doorbuster.Drawn;
import dev.doorbuster.Granted;
import dev.doorbuster.Sale;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;

/** Many calls made together, and what each was told: its result or its exception. */
public record Crowd(List<Object> answers) {
  private static final int IN_FLIGHT_MAX = 2_048;

  /** Makes the calls, numbered from 0, as fast as they are answered. */
  public static Crowd of(int calls, IntFunction<CompletionStage<?>> call) {
    Semaphore room = new Semaphore(IN_FLIGHT_MAX);
    List<CompletableFuture<Object>> pending = new ArrayList<>(calls);
    for (int i = 0; i < calls; i++) {
      room.acquireUninterruptibly();
      pending.add(answerOf(call.apply(i)).whenComplete((answer, never) -> room.release()));
    }
    return new Crowd(pending.stream().map(CompletableFuture::join).toList());
  }

  /** Sends buyers named prefix-0, prefix-1 and so on for a unit each, to the nodes in turn. */
  public static Crowd buyers(String prefix, int count, String item, Sale... nodes) {
    return of(
        count,
        i -> nodes[i % nodes.length].claimAsync(ClaimRequest.of(prefix + "-" + i, item, "k")));
  }

  /** Makes each blocking call on a thread of its own. */
  public static Crowd ofThreads(int calls, IntFunction<Object> call) {
    return of(
        calls,
        i -> CompletableFuture.supplyAsync(() -> call.apply(i), task -> new Thread(task).start()));
  }

  /** Returns a future of the result or the exception, which a call never answered fails. */
  public static CompletableFuture<Object> answerOf(CompletionStage<?> call) {
    return call.<Object>handle((result, failure) -> failure == null ? result : failure)
        .toCompletableFuture()
        .orTimeout(60, SECONDS);
  }

  /** Counts the answers by {@link Answers#outcome}. */
  public Map<String, Integer> outcomes() {
    return answers.stream().collect(groupingBy(Answers::outcome, summingInt(answer -> 1)));
  }

  public List<Claim> claims() {
    return all(Granted.class).stream().map(Granted::claim).toList();
  }

  public List<Draw> draws() {
    return all(Drawn.class).stream().map(Drawn::draw).toList();
  }

  private <T> List<T> all(Class<T> kind) {
    return answers.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
