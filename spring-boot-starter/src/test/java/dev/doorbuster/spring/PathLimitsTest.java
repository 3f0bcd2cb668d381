package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.security.Principal;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

class PathLimitsTest {
  /** Answers every path, and signs in whom the header User names, where Spring Security would. */
  @RestController
  static class Site {
    @RequestMapping("/**")
    String anything() {
      return "served";
    }

    @Bean
    @Order(-100)
    WebFilter reactiveSignIn() {
      return (exchange, chain) -> {
        String user = exchange.getRequest().getHeaders().getFirst("User");
        return chain.filter(exchange.mutate().principal(Mono.justOrEmpty(principal(user))).build());
      };
    }

    private static Optional<Principal> principal(String user) {
      return Optional.ofNullable(user).map(name -> () -> name);
    }
  }

  @Order(-100)
  static class ServletSignIn implements Filter {
    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      chain.doFilter(
          new HttpServletRequestWrapper((HttpServletRequest) request) {
            @Override
            public Principal getUserPrincipal() {
              return Site.principal(getHeader("User")).orElse(null);
            }
          },
          response);
    }
  }

  /** Each line is a request, perhaps with a header, and the status that it must get. */
  private static final String STORY =
      """
      200 GET /login
      200 POST /login
      429 POST /login
      429 POST /%6Cogin;a=b
      429 POST /x/..//LOGIN/
      200 GET /login
      200 POST /login X-Forwarded-For 192.0.2.1
      200 POST /login X-Forwarded-For 2001:db8::1
      429 POST /login X-Forwarded-For 2001:db8::2
      200 POST /login X-Forwarded-For 2001:db8:0:1::1
      200 GET /api/a Api-Key one
      429 HEAD /api/b/c Api-Key one
      200 GET /api/a Api-Key 127.0.0.1
      429 GET /api/a
      200 GET /account User ann
      429 GET /account User ann
      200 GET /account User one
      200 GET /open
      """;

  @ParameterizedTest
  @ValueSource(strings = {"servlet", "reactive"})
  @Tag("slow")
  void requestsAreCountedByAddressHeaderAndPrincipal(String stack) throws Exception {
    try (ConfigurableApplicationContext app =
        Apps.whole(Site.class, ServletSignIn.class)
            .properties(
                Apps.withoutDataSource(),
                "spring.main.web-application-type=" + stack,
                "server.forward-headers-strategy=framework",
                "doorbuster.limits.once.rules[0].limit=1",
                "doorbuster.limits.once.rules[0].window=1h",
                "doorbuster.paths[0].pattern=/login",
                "doorbuster.paths[0].methods=post",
                "doorbuster.paths[0].policy=once",
                "doorbuster.paths[1].pattern=/api/**",
                "doorbuster.paths[1].methods=GET",
                "doorbuster.paths[1].policy=once",
                "doorbuster.paths[1].key=header:Api-Key",
                "doorbuster.paths[2].pattern=/account",
                "doorbuster.paths[2].policy=once",
                "doorbuster.paths[2].key=principal")
            .run()) {
      for (String line : STORY.lines().toList()) {
        String[] words = (line + " Accept */*").split(" ", -1);
        HttpResponse<String> answer = Apps.call(app, words[1], words[2], words[3], words[4]);
        assertThat(answer.statusCode()).as(line).isEqualTo(Integer.parseInt(words[0]));
      }
      HttpResponse<String> refused = Apps.call(app, "POST", "/login");
      assertThat(refused.headers().firstValue("Content-Type")).hasValue("application/problem+json");
      assertThat(refused.headers().firstValueAsLong("Retry-After").orElse(0))
          .isBetween(3400L, 3600L);
      assertThat(refused.body()).contains("\"code\":\"rate_limited\"", "\"status\":429");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pattern=login, paths[0].pattern must start with /",
    "pattern=/{, paths[0].pattern cannot be read",
    "key=ip, \"ip\" is not address",
    "cost=0, paths[0].cost is 0",
    "methods=PSOT, PSOT"
  })
  void aMistakeStopsTheStart(String property, String message) {
    new WebApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(RateLimitAutoConfiguration.class))
        .withPropertyValues("doorbuster.paths[0].pattern=/a", "doorbuster.paths[0].policy=p")
        .withPropertyValues("doorbuster.paths[0]." + property)
        .run(app -> assertThat(Apps.messages(app.getStartupFailure())).contains(message));
  }
}
