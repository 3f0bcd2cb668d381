package dev.doorbuster.spring;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.http.server.RequestPath;
import org.springframework.web.filter.OncePerRequestFilter;

/** Enforces limits by path in a servlet container. */
final class ServletPathFilter extends OncePerRequestFilter implements Ordered {
  private final PathLimits limits;

  ServletPathFilter(PathLimits limits) {
    this.limits = limits;
  }

  @Override
  public int getOrder() {
    return limits.stage.order;
  }

  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return limits.isEmpty();
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    try {
      limits
          .guards(
              new PathLimits.Request(
                  request.getMethod(),
                  RequestPath.parse(request.getRequestURI(), request.getContextPath())
                      .pathWithinApplication(),
                  request.getRemoteAddr(),
                  request::getHeader,
                  request.getUserPrincipal()))
          .forEach(Guard::pass);
    } catch (RateLimitedException | RateLimitUnavailableException e) {
      RateLimitAnswers.Answer answer = RateLimitAnswers.Answer.to(e);
      response.setStatus(answer.problem().getStatus());
      answer.headers().forEach(response::setHeader);
      response.getOutputStream().write(answer.json());
      return;
    }
    chain.doFilter(request, response);
  }
}
