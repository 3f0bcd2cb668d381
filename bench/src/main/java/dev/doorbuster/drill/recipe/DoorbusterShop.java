package dev.doorbuster.drill.recipe;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refused;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.ledger.LedgerReader;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Doorbuster on three nodes. Slow buyers share two of them, whose link to the database is stalled:
 * they read the view and pass the gate, and none of them can write before all of them have.
 */
final class DoorbusterShop implements Shop {
  private static final Duration TIME_TO_REACH_REDIS = Duration.ofMillis(20);

  private final Stage stage;
  private final FaultProxy slowLink = FaultProxy.start();
  private final List<Doorbuster> nodes;
  private int slowBuyers;

  DoorbusterShop(Stage stage) {
    this.stage = stage;
    TestDatabase slow = stage.database().through(slowLink);
    nodes =
        Stream.of(stage.database(), slow, slow)
            .map(
                database ->
                    Doorbuster.builder()
                        .ledger(database.dataSource(10))
                        .redis(stage.redis().uri())
                        .build())
            .toList();
    nodes
        .get(0)
        .create(
            Stage.CAMPAIGN,
            Settings.sale().build(),
            List.of(ItemSpec.of(Stage.ITEM, stage.stock())));
    for (Doorbuster node : nodes) {
      Await.until(
          "a node to see Redis and the sale",
          () ->
              node.status().redis() == Status.Redis.UP
                  && node.sale(Stage.CAMPAIGN).availability() != null);
    }
  }

  @Override
  public void buy(String user) {
    Request request = stage.request(user);
    finish(request, 0, send(request, 0));
  }

  @Override
  public Runnable beginSlowly(String user) {
    slowLink.stall();
    int node = 1 + slowBuyers++ % 2;
    Request request = stage.request(user);
    CompletableFuture<Answer> answer = send(request, node);
    stage.narrate(user + " asks a node whose database link is stalled");
    Await.pause(TIME_TO_REACH_REDIS);
    return () -> {
      slowLink.heal();
      finish(request, node, answer);
    };
  }

  @Override
  public void clearRedis() {
    stage.narrate("FLUSHALL -> " + stage.redis().command("FLUSHALL"));
  }

  @Override
  public Ledger ledger() {
    return LedgerReader.endAndRead(stage.database(), List.of(stage.terms())).get(0);
  }

  @Override
  public void close() {
    nodes.forEach(Doorbuster::close);
    slowLink.close();
  }

  /** Repeats a call that decided nothing, as any caller should. */
  private void finish(Request request, int node, CompletableFuture<Answer> first) {
    AtomicReference<Answer> answer = new AtomicReference<>(first.join());
    Await.until(
        "a decision for " + request.user(),
        () ->
            !answer
                .updateAndGet(last -> last.undecided() ? send(request, node).join() : last)
                .undecided());
    Answer last = Objects.requireNonNull(answer.get());
    stage.narrate(request.user() + (last.succeeded() ? " buys a unit" : " is told " + last.code()));
  }

  private CompletableFuture<Answer> send(Request request, int node) {
    Consumer<Answer> answered = stage.recorder().begin(request, node);
    return nodes
        .get(node)
        .sale(Stage.CAMPAIGN)
        .claimAsync(ClaimRequest.of(request.user(), request.item(), request.key()))
        .thenApply(DoorbusterShop::answer)
        .exceptionally(DoorbusterShop::failure)
        .whenComplete((answer, impossible) -> answered.accept(answer))
        .toCompletableFuture();
  }

  private static Answer answer(ClaimResult result) {
    if (result instanceof Granted granted) {
      return new Answer(
          granted.repeated() ? Outcome.REPEATED : Outcome.DONE,
          "",
          LedgerReader.grant(granted.claim()),
          null);
    }
    return answer(((Refused) result).code(), Outcome.REFUSED);
  }

  private static Answer failure(Throwable thrown) {
    return thrown.getCause() instanceof DoorbusterException fault
        ? answer(fault.code(), Outcome.UNEXPECTED)
        : Answer.of(Outcome.UNEXPECTED, thrown.toString());
  }

  private static Answer answer(Code code, Outcome otherwise) {
    Outcome outcome =
        switch (code) {
          case UNAVAILABLE -> Outcome.DECLINED;
          case OUTCOME_UNKNOWN -> Outcome.UNKNOWN;
          default -> otherwise;
        };
    return Answer.of(outcome, code.wireName());
  }
}
