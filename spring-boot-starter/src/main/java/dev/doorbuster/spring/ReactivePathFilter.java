package dev.doorbuster.spring;

import java.net.InetSocketAddress;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Enforces limits by path in WebFlux, and so in Spring Cloud Gateway, without blocking. */
record ReactivePathFilter(PathLimits limits) implements WebFilter, Ordered {
  @Override
  public int getOrder() {
    return limits.stage.order;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    if (limits.isEmpty()) {
      return chain.filter(exchange);
    }
    return exchange
        .getPrincipal()
        .singleOptional()
        .flatMap(who -> Guard.Reactive.pass(guards(exchange.getRequest(), who.orElse(null))))
        .thenReturn(Mono.defer(() -> chain.filter(exchange)))
        .onErrorResume(
            e -> e instanceof RateLimitedException || e instanceof RateLimitUnavailableException,
            e -> Mono.just(refuse(exchange.getResponse(), RateLimitAnswers.Answer.to(e))))
        .flatMap(next -> next);
  }

  private List<Guard> guards(ServerHttpRequest request, @Nullable Principal principal) {
    return limits.guards(
        new PathLimits.Request(
            request.getMethod().name(),
            request.getPath().pathWithinApplication(),
            Optional.ofNullable(request.getRemoteAddress())
                .map(ReactivePathFilter::address)
                .orElse(""),
            request.getHeaders()::getFirst,
            principal));
  }

  /** One that came in a forwarded header is not resolved. */
  private static String address(InetSocketAddress remote) {
    return remote.isUnresolved() ? remote.getHostString() : remote.getAddress().getHostAddress();
  }

  private static Mono<Void> refuse(ServerHttpResponse response, RateLimitAnswers.Answer answer) {
    response.setRawStatusCode(answer.problem().getStatus());
    answer.headers().forEach(response.getHeaders()::set);
    return response.writeWith(Mono.just(response.bufferFactory().wrap(answer.json())));
  }
}
