package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Code;
import dev.doorbuster.limit.Decision;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers refusals over HTTP, as the server does, in Spring MVC and WebFlux alike. */
@RestControllerAdvice
@Order(-1) // Before an application's handler for every Exception, which would answer 500.
final class RateLimitAnswers {
  private static final ObjectMapper JSON = new ObjectMapper();

  @ExceptionHandler({RateLimitedException.class, RateLimitUnavailableException.class})
  ResponseEntity<ProblemDetail> stopped(RuntimeException e) {
    Answer answer = Answer.to(e);
    return ResponseEntity.status(answer.problem.getStatus())
        .headers(headers -> answer.headers.forEach(headers::set))
        .body(answer.problem);
  }

  /** 429 for a refusal, and 503 for a call that could not be decided. */
  record Answer(ProblemDetail problem, Map<String, String> headers) {
    static Answer to(Throwable e) {
      if (!(e instanceof RateLimitedException refused)) {
        return of(HttpStatus.SERVICE_UNAVAILABLE, Code.UNAVAILABLE, e, Duration.ofSeconds(1));
      }
      Decision decision = refused.decision();
      Answer answer = of(HttpStatus.TOO_MANY_REQUESTS, Code.RATE_LIMITED, e, decision.retryAfter());
      answer.problem.setProperty("rule", decision.rule());
      answer.problem.setProperty("retryAfterMs", decision.retryAfter().toMillis());
      answer.headers.put("X-RateLimit-Limit", Long.toString(decision.limit()));
      // A bucket's burst may be above its limit, and clients expect no more left than that.
      answer.headers.put(
          "X-RateLimit-Remaining", Long.toString(Math.min(decision.remaining(), decision.limit())));
      answer.headers.put("X-RateLimit-Reset", wholeSeconds(decision.resetAfter()));
      return answer;
    }

    private static Answer of(HttpStatus status, Code code, Throwable e, Duration wait) {
      ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, e.getMessage());
      problem.setProperty("code", code.wireName());
      return new Answer(
          problem,
          new HashMap<>(
              Map.of(
                  "Content-Type", "application/problem+json", "Retry-After", wholeSeconds(wait))));
    }

    /** For a filter, which stands outside the application's message converters. */
    byte[] json() {
      ObjectNode body = JSON.valueToTree(requireNonNull(problem.getProperties()));
      body.put("title", problem.getTitle()).put("status", problem.getStatus());
      return body.put("detail", problem.getDetail()).toString().getBytes(UTF_8);
    }
  }

  /** Rounded up, so that a client that waits this long is not refused again. */
  private static String wholeSeconds(Duration duration) {
    return Long.toString((duration.toMillis() + 999) / 1000);
  }
}
