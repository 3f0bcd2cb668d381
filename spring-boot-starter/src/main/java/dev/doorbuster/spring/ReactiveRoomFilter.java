package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.springframework.core.Ordered;
import org.springframework.http.HttpCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Keeps requests with no pass off a waiting room's paths, in WebFlux and Spring Cloud Gateway. */
record ReactiveRoomFilter(RoomGuards rooms) implements WebFilter, Ordered {
  @Override
  public int getOrder() {
    return RoomGuards.ORDER;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    if (rooms.isEmpty()) {
      return chain.filter(exchange);
    }
    ServerHttpRequest request = exchange.getRequest();
    String query = request.getURI().getRawQuery();
    return Mono.fromCompletionStage(
            rooms.judge(
                new RoomGuards.Request(
                    request.getMethod().name(),
                    request.getPath().pathWithinApplication(),
                    request.getURI().getRawPath() + (query == null ? "" : "?" + query),
                    request.getHeaders()::getFirst,
                    name ->
                        Optional.ofNullable(request.getCookies().getFirst(name))
                            .map(HttpCookie::getValue)
                            .orElse(null))))
        .flatMap(
            answer ->
                answer.isEmpty()
                    ? chain.filter(exchange)
                    : send(exchange.getResponse(), answer.get()));
  }

  private static Mono<Void> send(ServerHttpResponse response, RoomGuards.TurnAway answer) {
    response.setRawStatusCode(answer.status());
    answer.headers().forEach(response.getHeaders()::set);
    return response.writeWith(
        Mono.just(response.bufferFactory().wrap(answer.body().getBytes(UTF_8))));
  }
}
