package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.limit.RateLimits;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

@Tag("slow")
class GatewayTest {
  @EnableAutoConfiguration
  static class Gateway {}

  @Test
  void refusedRequestsNeverReachTheServiceBehind() {
    AtomicInteger served = new AtomicInteger();
    DisposableServer service =
        HttpServer.create()
            .host("127.0.0.1")
            .handle(
                (request, response) ->
                    response.sendString(Mono.just("" + served.incrementAndGet())))
            .bindNow();
    String route = "spring.cloud.gateway.server.webflux.routes[0].";
    try (ConfigurableApplicationContext app =
        new SpringApplicationBuilder(Gateway.class)
            .properties(
                "server.address=127.0.0.1",
                "server.port=0",
                "spring.main.banner-mode=off",
                "logging.level.root=warn",
                "spring.security.user.name=ann",
                "spring.security.user.password=right",
                route + "id=shop",
                route + "uri=http://127.0.0.1:" + service.port(),
                route + "predicates[0]=Path=/**",
                "doorbuster.limits.address.rules[0].limit=4",
                "doorbuster.limits.address.rules[0].window=1h",
                "doorbuster.limits.user.rules[0].limit=2",
                "doorbuster.limits.user.rules[0].window=1h",
                "doorbuster.paths[0].pattern=/shop/**",
                "doorbuster.paths[0].policy=address",
                "doorbuster.paths[1].pattern=/shop/**",
                "doorbuster.paths[1].policy=user",
                "doorbuster.paths[1].key=principal")
            .run()) {
      WebClient browser =
          WebClient.create(
              "http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port"));

      assertThat(Stream.of("right", "right", "right", "wrong", "wrong").map(it -> get(browser, it)))
          .containsExactly(200, 200, 429, 401, 429);
      assertThat(served).hasValue(2);
      assertThat(app.getBean(RateLimits.class).limiter("user").peek("principal:ann").remaining())
          .isZero();
    } finally {
      service.disposeNow();
    }
  }

  private static int get(WebClient browser, String password) {
    return browser
        .get()
        .uri("/shop/cart")
        .headers(headers -> headers.setBasicAuth("ann", password))
        .exchangeToMono(response -> Mono.just(response.statusCode().value()))
        .block();
  }
}
