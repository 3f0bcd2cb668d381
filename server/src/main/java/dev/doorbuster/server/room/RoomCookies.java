package dev.doorbuster.server.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.RoomVisit;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Response;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One campaign's cookies, which are the shop's own, since its host serves the room. */
record RoomCookies(ApiCall call, String campaign) {
  private static final String TICKET = "doorbuster_ticket_";
  private static final String PASS = "doorbuster_pass_";

  /** Shows that a browser keeps cookies. One that does not would join again at every visit. */
  private static final String PROBE = "doorbuster_room_";

  private static final Duration KEPT = Duration.ofDays(30);

  @Nullable String ticket() {
    return call.cookie(TICKET + campaign);
  }

  @Nullable String pass() {
    return call.cookie(PASS + campaign);
  }

  boolean areKept() {
    return ticket() != null || call.cookie(PROBE + campaign) != null;
  }

  Response probe(Response response) {
    return set(response, PROBE, "1", "/rooms/" + campaign, KEPT);
  }

  /**
   * A ticket is set only when it is new, so two tabs that joined at once both go on with the last.
   */
  Response after(RoomVisit visit, boolean joined, Response response) {
    if (visit.state() == RoomVisit.State.EXPIRED) {
      return withoutTicket(response);
    }
    Response withTicket =
        joined ? set(response, TICKET, visit.ticket(), "/rooms/" + campaign, KEPT) : response;
    return visit.pass() == null
        ? withTicket
        : set(
            withTicket,
            PASS,
            visit.pass(),
            "/",
            Duration.between(visit.now(), requireNonNull(visit.passExpiresAt())).plusSeconds(1));
  }

  Response withoutTicket(Response response) {
    return set(response, TICKET, "", "/rooms/" + campaign, Duration.ZERO);
  }

  private Response set(Response response, String prefix, String value, String path, Duration life) {
    return response.withCookie(
        prefix
            + campaign
            + "="
            + value
            + "; Max-Age="
            + life.toSeconds()
            + "; Path="
            + path
            + "; HttpOnly; SameSite=Lax"
            + ("https".equalsIgnoreCase(call.header("X-Forwarded-Proto")) ? "; Secure" : ""));
  }
}
