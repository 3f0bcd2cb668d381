package dev.doorbuster.internal.limit;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers calls under one version of a policy: from memory, from Redis, or without it. */
final class Enforcer implements RedisCounters.Listener {
  /** Names the version too, so that an edit leaves the old one's refusals behind. */
  record Subject(Enforcer enforcer, String key) {}

  /** A wait holds for one cost only. */
  record Refusal(int cost, Verdict verdict) {}

  private final Policy policy;
  private final List<Rule> rules;
  private final List<String> prefixes;
  private final Rule narrowest;
  private final List<Reading> untouched;
  private final Tally tally;
  private final Backend backend;
  private final @Nullable RedisCounters redis;

  Enforcer(Policy policy, Tally tally, Backend backend) {
    this.policy = policy;
    this.rules = policy.rules();
    this.prefixes = rules.stream().map(rule -> policy.id() + ":" + rule.name() + ":").toList();
    this.narrowest = rules.stream().min(Comparator.comparingLong(Rule::burst)).orElseThrow();
    this.untouched = rules.stream().map(rule -> new Reading(0, rule.burst(), 0, 0)).toList();
    this.tally = tally;
    this.backend = backend;
    RedisCounters.Shared shared = backend.redis();
    this.redis = shared == null ? null : new RedisCounters(shared, policy, prefixes, this);
  }

  Policy policy() {
    return policy;
  }

  Tally tally() {
    return tally;
  }

  /** Decides a call, or only looks. An answer that had to wait is given through the executor. */
  CompletableFuture<Decision> ask(String key, long cost, boolean spends, Executor callbacks) {
    Inputs.text("key", key);
    int units = checkCost(cost);
    if (redis == null) {
      return CompletableFuture.completedFuture(decideHere(key, units, spends, false));
    }
    Verdict remembered = spends ? recall(key, units) : null;
    if (remembered != null) {
      return CompletableFuture.completedFuture(count(remembered));
    }
    if (!backend.redisUp()) {
      return CompletableFuture.completedFuture(decideWithoutRedis(key, units, spends));
    }
    if (backend.overloaded()) {
      return CompletableFuture.completedFuture(shed(spends));
    }
    Call call = new Call(key, units, spends, callbacks);
    redis.submit(call);
    return call.answer;
  }

  CompletableFuture<?> reset(String key) {
    Inputs.text("key", key);
    backend.local().reset(prefixes, key);
    if (redis == null) {
      return CompletableFuture.completedFuture(null);
    }
    return redis
        .reset(key)
        .whenComplete((reply, failure) -> backend.refusals().forget(new Subject(this, key)));
  }

  private int checkCost(long cost) {
    int units = Inputs.quantity("cost", cost);
    if (units > narrowest.burst()) {
      String bound = narrowest.algorithm() == Algorithm.TOKEN_BUCKET ? "burst" : "limit";
      throw DoorbusterException.invalid(
          "cost",
          "%s is above the %s of rule \"%s\", %s, so it could never pass"
              .formatted(cost, bound, narrowest.name(), narrowest.burst()));
    }
    return units;
  }

  private @Nullable Verdict recall(String key, int cost) {
    Subject subject = new Subject(this, key);
    Refusals.Recalled<Refusal> recalled = backend.refusals().recall(subject);
    if (recalled == null) {
      return null;
    }
    if (recalled.refusal().cost() != cost) {
      // This call may spend, which would make the remembered wait too short.
      backend.refusals().forget(subject);
      return null;
    }
    return recalled.refusal().verdict().after(recalled.ageMillis());
  }

  @Override
  public void decided(Batch.Run run, List<Reading> readings) {
    List<Call> calls = run.calls();
    Call first = run.first();
    int allowed = readings.get(0).allowed();
    if (allowed > 0) {
      tally.allowed.add(allowed);
      Verdict last = Verdict.allowing(rules, readings, false);
      for (int i = 0; i < allowed; i++) {
        calls.get(i).answerLater(last.before((allowed - 1L - i) * first.cost));
      }
    }
    if (allowed < calls.size()) {
      Verdict rest = Verdict.next(rules, readings, false);
      if (first.spends) {
        backend
            .refusals()
            .remember(
                new Subject(this, first.key), new Refusal(first.cost, rest), rest.waitMillis());
      }
      for (Call call : calls.subList(allowed, calls.size())) {
        call.answerLater(first.spends ? count(rest) : soften(rest));
      }
    }
  }

  @Override
  public void failed(Batch.Run run) {
    answerEach(run, call -> decideWithoutRedis(call.key, call.cost, call.spends));
  }

  @Override
  public void dropped(Batch.Run run) {
    answerEach(run, call -> shed(call.spends));
  }

  private static void answerEach(Batch.Run run, Function<Call, Verdict> decide) {
    for (Call call : run.calls()) {
      try {
        call.answerLater(decide.apply(call));
      } catch (DoorbusterException e) {
        call.failLater(e);
      }
    }
  }

  private Verdict decideWithoutRedis(String key, int cost, boolean spends) {
    if (spends) {
      tally.degraded.increment();
    }
    if (policy.whenRedisDown() == WhenRedisDown.LOCAL) {
      return decideHere(key, cost, spends, true);
    }
    if (policy.whenRedisDown() == WhenRedisDown.DENY && !policy.shadow()) {
      throw unavailable(
          spends, "Redis is down, and policy \"" + policy.id() + "\" denies calls without it");
    }
    return waveThrough(spends);
  }

  private Verdict shed(boolean spends) {
    if (!policy.shadow()) {
      throw unavailable(spends, "the rate limiter is overloaded: " + backend.describeLoad());
    }
    if (spends) {
      tally.degraded.increment();
    }
    return waveThrough(spends);
  }

  private Verdict decideHere(String key, int cost, boolean spends, boolean degraded) {
    List<Reading> readings = backend.local().take(prefixes, key, rules, cost, spends ? 1 : 0);
    Verdict verdict =
        readings.get(0).allowed() == 1
            ? Verdict.allowing(rules, readings, degraded)
            : Verdict.next(rules, readings, degraded);
    return spends ? count(verdict) : soften(verdict);
  }

  private Verdict waveThrough(boolean spends) {
    Verdict verdict = Verdict.allowing(rules, untouched, true);
    return spends ? count(verdict) : verdict;
  }

  private Verdict count(Verdict verdict) {
    (verdict.allowed() ? tally.allowed : policy.shadow() ? tally.shadowRefused : tally.refused)
        .increment();
    return soften(verdict);
  }

  private Verdict soften(Verdict verdict) {
    return policy.shadow() ? verdict.shadowed() : verdict;
  }

  private DoorbusterException unavailable(boolean spends, String detail) {
    if (spends) {
      tally.unavailable.increment();
    }
    return new DoorbusterException(Code.UNAVAILABLE, detail);
  }
}
