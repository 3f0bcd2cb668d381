package dev.doorbuster.spring;

import dev.doorbuster.Code;
import dev.doorbuster.limit.Decision;
import java.time.Duration;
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
  @ExceptionHandler
  ResponseEntity<ProblemDetail> refused(RateLimitedException e) {
    Decision decision = e.decision();
    ProblemDetail problem = problem(HttpStatus.TOO_MANY_REQUESTS, Code.RATE_LIMITED, e);
    problem.setProperty("rule", decision.rule());
    problem.setProperty("retryAfterMs", decision.retryAfter().toMillis());
    return ResponseEntity.status(problem.getStatus())
        .header("Retry-After", wholeSeconds(decision.retryAfter()))
        .header("X-RateLimit-Limit", Long.toString(decision.limit()))
        // A bucket's burst may be above its limit, and clients expect no more left than that.
        .header(
            "X-RateLimit-Remaining",
            Long.toString(Math.min(decision.remaining(), decision.limit())))
        .header("X-RateLimit-Reset", wholeSeconds(decision.resetAfter()))
        .body(problem);
  }

  @ExceptionHandler
  ResponseEntity<ProblemDetail> undecided(RateLimitUnavailableException e) {
    ProblemDetail problem = problem(HttpStatus.SERVICE_UNAVAILABLE, Code.UNAVAILABLE, e);
    return ResponseEntity.status(problem.getStatus()).header("Retry-After", "1").body(problem);
  }

  private static ProblemDetail problem(HttpStatus status, Code code, RuntimeException e) {
    ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, e.getMessage());
    problem.setProperty("code", code.wireName());
    return problem;
  }

  /** Rounded up, so that a client that waits this long is not refused again. */
  private static String wholeSeconds(Duration duration) {
    return Long.toString((duration.toMillis() + 999) / 1000);
  }
}
