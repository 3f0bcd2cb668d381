package dev.doorbuster.internal.limit;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.util.ArrayList;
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
  record Refusal(int cost, RuleDecision verdict) {}

  private final Policy policy;
  private final List<Rule> rules;
  private final List<String> prefixes;
  private final Rule narrowest;
  private final List<Reading> untouched;
  private final PolicyMeters tally;
  private final Backend backend;
  private final @Nullable RedisCounters redis;

  Enforcer(Policy policy, PolicyMeters tally, Backend backend) {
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

  PolicyMeters tally() {
    return tally;
  }

  /** Decides a call, or only looks. An answer that had to wait is given through the executor. */
  CompletableFuture<Decision> ask(String key, long cost, boolean spends, Executor callbacks) {
    Inputs.text("key", key);
    int units = checkCost(cost);
    if (redis == null) {
      return CompletableFuture.completedFuture(decideHere(key, units, spends, false));
    }
    RuleDecision remembered = spends ? recall(key, units) : null;
    if (remembered != null) {
      return CompletableFuture.completedFuture(count(remembered));
    }
    if (!backend.redisUp()) {
      return CompletableFuture.completedFuture(decideWithoutRedis(key, units, spends));
    }
    if (backend.overloaded()) {
      return CompletableFuture.completedFuture(shed(spends));
    }
    LimitCall call = new LimitCall(key, units, spends, callbacks);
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
        .handle(
            (reply, failure) -> {
              backend.refusals().forget(new Subject(this, key));
              if (failure != null) {
                throw new DoorbusterException(
                    Code.UNAVAILABLE,
                    "Redis is unavailable, so the key was reset on this node only: other nodes, and Redis once it is back, may still have its count",
                    failure);
              }
              return reply;
            });
  }

  private int checkCost(long cost) {
    int units = Inputs.quantity("cost", cost);
    if (units > narrowest.burst()) {
      String bound = narrowest.algorithm() == Algorithm.TOKEN_BUCKET ? "burst" : "limit";
      throw DoorbusterException.invalid(
          "cost",
          "%s is above the %s of rule \"%s\", %s, so it could never pass",
          cost,
          bound,
          narrowest.name(),
          narrowest.burst());
    }
    return units;
  }

  private @Nullable RuleDecision recall(String key, int cost) {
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
  public void decided(ScriptBatch.Run run, List<Reading> readings) {
    List<LimitCall> calls = run.calls();
    LimitCall first = run.first();
    int allowed = readings.get(0).allowed();
    if (allowed > 0) {
      tally.allowed.add(allowed);
      RuleDecision last = RuleDecision.allowing(rules, readings, false);
      for (int i = 0; i < allowed; i++) {
        calls.get(i).answerLater(last.before((allowed - 1L - i) * first.cost));
      }
    }
    if (allowed < calls.size()) {
      RuleDecision rest = RuleDecision.next(rules, readings, false);
      if (first.spends) {
        backend
            .refusals()
            .remember(
                new Subject(this, first.key), new Refusal(first.cost, rest), rest.waitMillis());
      }
      for (LimitCall call : calls.subList(allowed, calls.size())) {
        call.answerLater(first.spends ? count(rest) : look(readings, false));
      }
    }
  }

  @Override
  public void failed(ScriptBatch.Run run) {
    answerEach(run, call -> decideWithoutRedis(call.key, call.cost, call.spends));
  }

  @Override
  public void dropped(ScriptBatch.Run run) {
    answerEach(run, call -> shed(call.spends));
  }

  private static void answerEach(ScriptBatch.Run run, Function<LimitCall, RuleDecision> decide) {
    for (LimitCall call : run.calls()) {
      try {
        call.answerLater(decide.apply(call));
      } catch (DoorbusterException e) {
        call.failLater(e);
      }
    }
  }

  private RuleDecision decideWithoutRedis(String key, int cost, boolean spends) {
    if (spends) {
      tally.degraded.increment();
    }
    if (policy.whenRedisDown() == WhenRedisDown.LOCAL) {
      return decideHere(key, cost, spends, true);
    }
    if (policy.whenRedisDown() == WhenRedisDown.DENY && !policy.shadow()) {
      throw unavailable(
          spends,
          DoorbusterException.of(
              Code.UNAVAILABLE,
              "Redis is down, and policy \"%s\" denies calls without it",
              policy.id()));
    }
    return waveThrough(spends);
  }

  private RuleDecision shed(boolean spends) {
    if (!policy.shadow()) {
      throw unavailable(
          spends,
          DoorbusterException.of(
              Code.UNAVAILABLE, "the rate limiter is overloaded: %s", backend.describeLoad()));
    }
    if (spends) {
      tally.degraded.increment();
    }
    return waveThrough(spends);
  }

  private RuleDecision decideHere(String key, int cost, boolean spends, boolean degraded) {
    List<Reading> readings = backend.local().take(prefixes, key, rules, cost, spends ? 1 : 0);
    RuleDecision verdict =
        readings.get(0).allowed() == 1
            ? RuleDecision.allowing(rules, readings, degraded)
            : RuleDecision.next(rules, readings, degraded);
    return spends ? count(verdict) : look(readings, degraded);
  }

  private RuleDecision waveThrough(boolean spends) {
    return spends ? count(RuleDecision.allowing(rules, untouched, true)) : look(untouched, true);
  }

  private RuleDecision look(List<Reading> readings, boolean degraded) {
    List<Decision> each = new ArrayList<>();
    for (int r = 0; r < rules.size(); r++) {
      each.add(
          soften(RuleDecision.next(List.of(rules.get(r)), List.of(readings.get(r)), degraded)));
    }
    return soften(RuleDecision.next(rules, readings, degraded)).withEach(List.copyOf(each));
  }

  private RuleDecision count(RuleDecision verdict) {
    (verdict.allowed() ? tally.allowed : policy.shadow() ? tally.shadowRefused : tally.refused)
        .increment();
    return soften(verdict);
  }

  private RuleDecision soften(RuleDecision verdict) {
    return policy.shadow() ? verdict.shadowed() : verdict;
  }

  private DoorbusterException unavailable(boolean spends, DoorbusterException why) {
    if (spends) {
      tally.unavailable.increment();
    }
    return why;
  }
}
