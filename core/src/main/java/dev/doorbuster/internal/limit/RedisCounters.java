package dev.doorbuster.internal.limit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.redis.Script;
import dev.doorbuster.limit.Policy;
import io.micrometer.core.instrument.DistributionSummary;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One version of a policy's counters in Redis: a lane of batches for each hash tag. */
final class RedisCounters {
  static final Script BATCH = Script.load("limit-batch");
  private static final Script RESET = Script.load("limit-reset");

  /** A Redis that is slow, yet never times out, must not keep a long queue waiting. */
  private static final long QUEUE_NANOS_MAX = TimeUnit.SECONDS.toNanos(3);

  /** Is told, on an I/O thread, what became of each run of calls. */
  interface Listener {
    void decided(ScriptBatch.Run run, List<Reading> readings);

    /** Redis gave no answer, and may have counted the calls. */
    void failed(ScriptBatch.Run run);

    /** The calls waited too long, and were never sent. */
    void dropped(ScriptBatch.Run run);
  }

  /**
   * What the policies of a node share.
   *
   * @param waiting calls that are queued or in flight
   */
  record Shared(
      RedisLink link,
      Script script,
      String namespace,
      Ticker ticker,
      AtomicInteger waiting,
      DistributionSummary batchSizes) {}

  private record Shard(List<byte[]> keyPrefixes, Lane lane) {}

  private final Shared shared;
  private final Listener listener;
  private final List<byte[]> ruleArgs;
  private final List<Shard> shards;

  RedisCounters(Shared shared, Policy policy, List<String> rulePrefixes, Listener listener) {
    this.shared = shared;
    this.listener = listener;
    this.ruleArgs = policy.rules().stream().flatMap(rule -> RuleArgs.of(rule).stream()).toList();
    List<String> tags = shared.link().clustered() ? HashTags.CLUSTER : HashTags.STANDALONE;
    this.shards = tags.stream().map(tag -> shard(tag, rulePrefixes)).toList();
  }

  private Shard shard(String tag, List<String> rulePrefixes) {
    // The tag comes first, so that braces in a caller's key mean nothing.
    String start = "doorbuster:{" + tag + "}:" + shared.namespace() + ":";
    List<byte[]> prefixes =
        rulePrefixes.stream().map(prefix -> (start + prefix).getBytes(US_ASCII)).toList();
    return new Shard(
        prefixes, new Lane(prefixes.size(), shared.ticker(), batch -> send(batch, prefixes)));
  }

  void submit(LimitCall call) {
    shared.waiting().incrementAndGet();
    shardOf(call.key).lane().add(call);
  }

  CompletableFuture<?> reset(String key) {
    List<byte[]> prefixes = shardOf(key).keyPrefixes();
    return shared.link().eval(RESET, ScriptBatch.keys(prefixes, List.of(key)), new byte[0][]);
  }

  private Shard shardOf(String key) {
    return shards.get(HashTags.of(key, shards.size()));
  }

  private CompletableFuture<?> send(ScriptBatch batch, List<byte[]> prefixes) {
    if (shared.ticker().nanos() - batch.openedAtNanos() > QUEUE_NANOS_MAX && shared.link().up()) {
      batch.runs().forEach(listener::dropped);
      shared.waiting().addAndGet(-batch.calls());
      return CompletableFuture.completedFuture(null);
    }
    shared.batchSizes().record(batch.calls());
    return shared
        .link()
        .eval(shared.script(), ScriptBatch.keys(prefixes, batch.subjects()), batch.args(ruleArgs))
        .whenComplete(
            (reply, failure) -> {
              shared.waiting().addAndGet(-batch.calls());
              if (failure == null) {
                batch.read(reply, listener::decided);
              } else {
                batch.runs().forEach(listener::failed);
              }
            });
  }
}
