package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import reactor.core.publisher.Mono;

@Tag("slow")
class WebTest {
  @RestController
  static class Login {
    @PostMapping("/servlet")
    @RateLimited(policy = "login", key = "#user")
    String blocking(@RequestParam String user) {
      return "hello " + user;
    }

    @PostMapping("/reactive")
    @RateLimited(policy = "login", key = "#user")
    Mono<String> reactive(@RequestParam String user) {
      return Mono.just("hello " + user);
    }
  }

  @RestControllerAdvice
  static class CatchAll {
    @ExceptionHandler
    ResponseEntity<String> failed(Exception e) {
      return ResponseEntity.internalServerError().body(e.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"servlet", "reactive"})
  void withNoDataSourceARefusalIs429AndAnOutage503(String stack) throws Exception {
    try (RedisServer redis = RedisServer.start();
        ConfigurableApplicationContext app =
            Apps.whole(Login.class, CatchAll.class)
                .properties(
                    Apps.withoutDataSource(),
                    "spring.main.web-application-type=" + stack,
                    // The longest time-out, so that a busy machine is not taken for an outage.
                    "doorbuster.redis.uri=" + redis.uri() + "?timeout=60s",
                    "doorbuster.limits.login.when-redis-down=deny",
                    "doorbuster.limits.login.rules[0].limit=1",
                    "doorbuster.limits.login.rules[0].window=1h")
                .run()) {
      String path = "/" + stack + "?user=";
      assertThat(app.getBeanNamesForType(Doorbuster.class)).isEmpty();
      assertThat(Apps.call(app, "POST", path + "a").body()).isEqualTo("hello a");

      HttpResponse<String> refused = Apps.call(app, "POST", path + "a");
      assertThat(refused.statusCode()).isEqualTo(429);
      assertThat(refused.headers().firstValue("Content-Type")).hasValue("application/problem+json");
      assertThat(refused.headers().firstValueAsLong("Retry-After").orElse(0))
          .isBetween(3400L, 3600L);
      assertThat(refused.headers().firstValue("X-RateLimit-Remaining")).hasValue("0");
      assertThat(refused.body()).contains("\"code\":\"rate_limited\"", "\"retryAfterMs\":");
      assertThat(Apps.call(app, "POST", path + "b").statusCode()).isEqualTo(200);

      redis.kill();
      Await.until(() -> Apps.call(app, "POST", path + "c").statusCode() == 503);
      assertThat(Apps.call(app, "POST", path + "d").body()).contains("\"code\":\"unavailable\"");
    }
  }
}
