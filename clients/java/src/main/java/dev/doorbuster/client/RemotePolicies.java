package dev.doorbuster.client;

import static dev.doorbuster.client.Transport.await;
import static dev.doorbuster.internal.json.JsonInput.required;

import dev.doorbuster.Inputs;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.PolicyJson;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policies;
import dev.doorbuster.limit.Policy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** The routes of rate limits. */
record RemotePolicies(Transport transport) implements Policies {
  private static String path(String id) {
    return "/v1/limits/" + Inputs.id("policy", id);
  }

  @Override
  public boolean put(Policy policy) {
    Reply reply =
        transport.reply(
            new Call("PUT", Kind.REPEATABLE, path(policy.id()))
                .body(Json.object(json -> PolicyJson.writePolicy(json, policy))));
    reply.orThrow();
    return reply.status() == 201;
  }

  @Override
  public Optional<Policy> get(String id) {
    Reply reply = transport.reply(Call.get(path(id)));
    return reply.status() == 404 ? Optional.empty() : Optional.of(policy(reply.orThrow()));
  }

  @Override
  public List<Policy> list() {
    return transport.read(Call.get("/v1/limits")).objects("policies", it -> policy((JsonInput) it));
  }

  private static Policy policy(JsonInput json) {
    return PolicyJson.readPolicy(required("id", json.text("id")), json);
  }

  @Override
  public boolean delete(String id) {
    Reply reply = transport.reply(Call.delete(path(id)));
    if (reply.status() != 404) {
      reply.orThrow();
    }
    return reply.ok();
  }

  @Override
  public Limiter limiter(String id) {
    return new RemoteLimiter(transport, path(id));
  }

  private record RemoteLimiter(Transport transport, String path) implements Limiter {
    @Override
    public Decision acquire(String key, long cost) {
      return await(acquireAsync(key, cost));
    }

    @Override
    public CompletionStage<Decision> acquireAsync(String key, long cost) {
      return transport
          .send(
              new Call("POST", Kind.HURRIED, path + "/acquire").with("key", key).with("cost", cost))
          .thenApply(RemoteLimiter::decision);
    }

    @Override
    public Decision peek(String key) {
      return decision(transport.reply(Call.get(keyPath(key))));
    }

    @Override
    public List<Decision> peekEach(String key) {
      return Records.list(Decision.class, transport.read(Call.get(keyPath(key))), "rules");
    }

    @Override
    public void reset(String key) {
      transport.read(new Call("DELETE", Kind.HURRIED, keyPath(key)));
    }

    private String keyPath(String key) {
      return path + "/keys" + Call.part("key", Inputs.text("key", key));
    }

    /** A 429 with no rule is about this client, and not about the key. */
    private static Decision decision(Reply reply) {
      JsonInput json = reply.body().mentions("rule") ? reply.body() : reply.orThrow();
      long limit = reply.headers().firstValueAsLong("X-RateLimit-Limit").orElse(0);
      return Records.read(Decision.class, json, Map.of("limit", limit));
    }
  }
}
