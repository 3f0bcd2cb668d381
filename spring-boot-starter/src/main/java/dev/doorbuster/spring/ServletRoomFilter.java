package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.core.Ordered;
import org.springframework.http.server.RequestPath;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.WebUtils;

/** Keeps requests with no pass off a waiting room's paths, in a servlet container. */
final class ServletRoomFilter extends OncePerRequestFilter implements Ordered {
  private final RoomGuards rooms;

  ServletRoomFilter(RoomGuards rooms) {
    this.rooms = rooms;
  }

  @Override
  public int getOrder() {
    return RoomGuards.ORDER;
  }

  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return rooms.isEmpty();
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    String query = request.getQueryString();
    RoomGuards.TurnAway answer =
        rooms
            .judge(
                new RoomGuards.Request(
                    request.getMethod(),
                    RequestPath.parse(request.getRequestURI(), request.getContextPath())
                        .pathWithinApplication(),
                    request.getRequestURI() + (query == null ? "" : "?" + query),
                    request::getHeader,
                    name ->
                        Optional.ofNullable(WebUtils.getCookie(request, name))
                            .map(Cookie::getValue)
                            .orElse(null)))
            .toCompletableFuture()
            .join()
            .orElse(null);
    if (answer == null) {
      chain.doFilter(request, response);
      return;
    }
    response.setStatus(answer.status());
    answer.headers().forEach(response::setHeader);
    response.getOutputStream().write(answer.body().getBytes(UTF_8));
  }
}
