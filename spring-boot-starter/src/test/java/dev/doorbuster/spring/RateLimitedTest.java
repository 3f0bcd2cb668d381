package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class RateLimitedTest {
  private final ApplicationContextRunner twice =
      Apps.bare()
          .withBean(Desk.class)
          .withPropertyValues(
              "doorbuster.limits.twice.rules[0].limit=2",
              "doorbuster.limits.twice.rules[0].window=1h");

  record Form(String email) {}

  static class Desk {
    private final List<String> served = new ArrayList<>();

    List<String> served() {
      return served;
    }

    @RateLimited(policy = "twice", key = "#user")
    void serve(String user) {
      served.add(user);
    }

    @RateLimited(policy = "twice", key = "@tenant + ':' + #form.email + ':' + #p1", cost = 2)
    void submit(Form form, int page) {}

    @RateLimited(policy = "twice", key = "#user")
    Mono<String> later(String user) {
      return Mono.just(user);
    }

    @RateLimited(policy = "twice", cost = 2)
    Flux<Integer> many() {
      return Flux.just(1, 2);
    }
  }

  @Test
  void eachKeyHasItsOwnCountAndARefusedMethodDoesNotRun() {
    twice.run(
        app -> {
          Desk desk = app.getBean(Desk.class);
          desk.serve("a");
          desk.serve("a");
          assertThatThrownBy(() -> desk.serve("a"))
              .isInstanceOfSatisfying(
                  RateLimitedException.class,
                  e -> {
                    assertThat(e.policy()).isEqualTo("twice");
                    assertThat(e.decision().retryAfter()).isPositive();
                  });
          desk.serve("b");
          assertThat(desk.served()).containsExactly("a", "a", "b");
        });
  }

  @Test
  void aKeyCanNamePropertiesPositionsAndBeans() {
    twice
        .withBean("tenant", String.class, () -> "north")
        .run(
            app -> {
              app.getBean(Desk.class).submit(new Form("a@example.com"), 7);
              var limiter = app.getBean(RateLimits.class).limiter("twice");
              assertThat(limiter.peek("north:a@example.com:7").remaining()).isZero();
            });
  }

  @Test
  void aKeyThatTheLimiterWouldRejectIsCountedLikeAnyOther() {
    twice.run(
        app -> {
          Desk desk = app.getBean(Desk.class);
          String[] keys = {null, " a", "a\u00a0", "a\nb", "\u0085", "\ud800", "字".repeat(43), "😀"};
          for (String key : keys) {
            desk.serve(key);
            desk.serve(key);
            assertThatThrownBy(() -> desk.serve(key)).isInstanceOf(RateLimitedException.class);
          }
          assertThatThrownBy(() -> desk.serve("")).isInstanceOf(RateLimitedException.class);
        });
  }

  @Test
  void aPublisherSpendsAtEachSubscription() {
    twice.run(
        app -> {
          Desk desk = app.getBean(Desk.class);
          Mono<String> answer = desk.later("a");
          assertThat(answer.block()).isEqualTo("a");
          assertThat(answer.block()).isEqualTo("a");
          assertThatThrownBy(answer::block).isInstanceOf(RateLimitedException.class);
          assertThat(desk.many().collectList().block()).containsExactly(1, 2);
          assertThatThrownBy(desk.many()::blockLast).isInstanceOf(RateLimitedException.class);
        });
  }

  static class Login {
    @RateLimited(policy = "twice", key = "#address")
    @RateLimited(policy = "twice", key = "#user", cost = 2)
    void now(String address, String user) {}

    @RateLimited(policy = "twice", key = "#address")
    @RateLimited(policy = "twice", key = "#user", cost = 2)
    Mono<String> later(String address, String user) {
      return Mono.just(user);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void severalLimitsOnAMethodAreCheckedInOrder(boolean reactive) {
    twice
        .withBean(Login.class)
        .run(
            app -> {
              Login login = app.getBean(Login.class);
              BiConsumer<String, String> call =
                  reactive ? (address, user) -> login.later(address, user).block() : login::now;
              call.accept("home", "ann");
              assertThatThrownBy(() -> call.accept("work", "ann"))
                  .isInstanceOf(RateLimitedException.class);
              call.accept("home", "bob");
              assertThatThrownBy(() -> call.accept("home", "cy"))
                  .isInstanceOf(RateLimitedException.class);
              call.accept("work", "cy");
            });
  }

  interface Counter {
    @RateLimited(policy = "twice", key = "#p0", cost = 2)
    void visit(String user);
  }

  static class PlainCounter implements Counter {
    @Override
    public void visit(String user) {}
  }

  @Test
  void anInterfacesAnnotationCounts() {
    twice
        .withBean(PlainCounter.class)
        .run(
            app -> {
              Counter counter = app.getBean(Counter.class);
              counter.visit("a");
              assertThatThrownBy(() -> counter.visit("a")).isInstanceOf(RateLimitedException.class);
            });
  }

  @Test
  void instancesShareTheirCountsThroughSpringsRedis() {
    try (RedisServer redis = RedisServer.startWithPassword(RedisServer.Flavor.DEFAULT, "p@s/s#")) {
      ApplicationContextRunner instance =
          twice.withPropertyValues(
              "spring.data.redis.host=127.0.0.1",
              "spring.data.redis.port=" + redis.port(),
              "spring.data.redis.password=p@s/s#");
      instance.run(app -> app.getBean(Desk.class).serve("a"));
      instance.run(app -> assertThat(remaining(app.getBean(RateLimits.class))).isEqualTo(1));
      instance
          .withPropertyValues("doorbuster.namespace=" + UUID.randomUUID())
          .run(app -> assertThat(remaining(app.getBean(RateLimits.class))).isEqualTo(2));
    }
  }

  private static long remaining(RateLimits limits) {
    return limits.limiter("twice").peek("a").remaining();
  }

  static class Misspelt {
    @RateLimited(policy = "twice", key = "'u:' + #usr")
    void serve(String user) {}
  }

  static class Unreadable {
    @RateLimited(policy = "twice", key = "#user +")
    void serve(String user) {}
  }

  static class Final {
    @RateLimited(policy = "twice")
    final void serve() {}
  }

  static class Free {
    @RateLimited(policy = "twice", cost = 0)
    void serve() {}
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(
            Misspelt.class, "Misspelt.serve has #usr in its key, which is not a parameter"),
        Arguments.of(Unreadable.class, "Unreadable.serve has a key that cannot be read"),
        Arguments.of(Final.class, "Final.serve cannot work on a private, static or final method"),
        Arguments.of(Free.class, "Free.serve has cost 0"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void anAnnotationThatCannotWorkStopsTheStart(Class<?> bean, String message) {
    twice
        .withBean(bean)
        .run(app -> assertThat(Apps.messages(app.getStartupFailure())).contains(message));
  }

  @Test
  void aMissingPolicyFailsTheCallRatherThanAllowingIt() {
    Apps.bare()
        .withBean(Desk.class)
        .run(
            app -> {
              Desk desk = app.getBean(Desk.class);
              assertThatThrownBy(() -> desk.serve("a")).hasMessageContaining("twice");
              assertThat(desk.served()).isEmpty();
            });
  }
}
