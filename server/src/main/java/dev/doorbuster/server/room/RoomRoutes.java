package dev.doorbuster.server.room;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that take no key. None tells a campaign with no room from no campaign. */
public final class RoomRoutes {
  private static final String ROOM = "/rooms/{id}";
  private static final Duration BUSY = Duration.ofSeconds(5);
  private static final Response ADMITTED = Response.noContent();
  private static final Response NOT_ADMITTED =
      Problems.of(401, Code.PASS_REQUIRED.wireName(), "wait for a pass in the waiting room");

  /** Puts a scene into a whole page, or a part of one. */
  private interface Frame {
    Response around(int status, Scene scene);
  }

  private final Doorbuster doorbuster;
  private final JoinLimit joins;

  public RoomRoutes(Doorbuster doorbuster, JoinLimit joins) {
    this.doorbuster = doorbuster;
    this.joins = joins;
  }

  public void addTo(RouteTable routes) {
    Function<Response, Response> uncached =
        response -> response.withHeader("Cache-Control", "no-store");
    routes.async(
        POST, ROOM + "/visit", Access.ANYONE, RouteTable.SMALL_BODY, this::visit, uncached);
    routes.async(GET, ROOM + "/check", Access.ANYONE, RouteTable.SMALL_BODY, this::check, uncached);
    routes.async(GET, ROOM, Access.ANYONE, RouteTable.SMALL_BODY, this::page, uncached);
  }

  /**
   * nginx makes a 500 of any other status, so a node that cannot tell sends the visitor to the
   * room.
   */
  private CompletionStage<Response> check(ApiCall call) {
    String id = call.param("id");
    WaitingRoom room = doorbuster.room(id);
    String header = call.header("Doorbuster-Pass");
    String cookie = new RoomCookies(call, id).pass();
    return room.admits(requireNonNullElse(header, requireNonNullElse(cookie, "")))
        .thenCompose(
            admits ->
                admits || header == null || cookie == null
                    ? completedFuture(admits)
                    : room.admits(cookie))
        .handle((admits, failure) -> failure == null && admits ? ADMITTED : NOT_ADMITTED);
  }

  private CompletionStage<Response> visit(ApiCall call) {
    RoomCookies cookies = new RoomCookies(call, call.param("id"));
    if ("text/html".equals(call.header("Accept"))) {
      Words words = Words.of(call.header("Accept-Language"));
      Frame frame = (status, scene) -> RoomPage.part(status, scene, words);
      return cookies.areKept()
          ? show(cookies, cookies.ticket(), null, frame)
          : withSettings(
              cookies, frame, settings -> frame.around(400, Scene.blocked("cookies", settings)));
    }
    JsonInput body = call.json("ticket", "joinToken");
    String sent = body.text("ticket");
    String ticket = sent != null ? sent : cookies.ticket();
    WaitingRoom room = doorbuster.room(cookies.campaign());
    Duration wait = ticket == null ? joins.refusal(call) : null;
    if (wait != null) {
      return completedFuture(
          Problems.rateLimited("too many have joined from this address", wait, json -> {}));
    }
    return room.visit(ticket, body.text("joinToken"))
        .handle(
            (visit, failure) ->
                failure == null
                    ? cookies.after(
                        visit, ticket == null, Response.json(200, visit, RoomRoutes::write))
                    : sent == null && isAbout("ticket", failure)
                        ? cookies.withoutTicket(Problems.of(failure))
                        : Problems.of(failure));
  }

  private CompletionStage<Response> page(ApiCall call) {
    RoomCookies cookies = new RoomCookies(call, call.param("id"));
    PageQuery query = PageQuery.of(call);
    Words words = Words.of(call.header("Accept-Language"));
    Frame frame =
        (status, scene) -> {
          String to =
              scene.state().equals("admitted") && query.next() != null
                  ? query.next()
                  : scene.visit() != null && query.joinToken() != null
                      ? query.address(cookies.campaign())
                      : null;
          return cookies.probe(
              to == null
                  ? RoomPage.whole(status, scene, words, query.next())
                  : Response.seeOther(to));
        };
    return cookies.areKept() || query.joinToken() != null
        ? show(cookies, cookies.ticket(), query.joinToken(), frame)
        : withSettings(cookies, frame, settings -> frame.around(200, Scene.joining(settings)));
  }

  /** Visits for a browser, which joins afresh if its ticket is no good. */
  private CompletionStage<Response> show(
      RoomCookies cookies, @Nullable String ticket, @Nullable String joinToken, Frame frame) {
    Duration wait = ticket == null ? joins.refusal(cookies.call()) : null;
    if (wait != null) {
      return completedFuture(
          frame.around(429, Scene.busy(wait)).withHeader("Retry-After", wait.toSeconds() + 1));
    }
    CompletionStage<RoomVisit> visit = doorbuster.room(cookies.campaign()).visit(ticket, joinToken);
    return visit
        .handle((done, failure) -> Optional.ofNullable(failure))
        .thenCompose(
            failure -> {
              if (failure.isEmpty()) {
                // Someone who brings a new token has been to the shop in order to join again.
                return visit.thenCompose(
                    done ->
                        done.state() == RoomVisit.State.EXPIRED
                                && ticket != null
                                && joinToken != null
                            ? show(cookies, null, joinToken, frame)
                            : completedFuture(
                                cookies.after(
                                    done, ticket == null, frame.around(200, Scene.of(done)))));
              }
              if (isAbout("ticket", failure.get())) {
                return show(cookies, null, joinToken, frame);
              }
              if (isAbout("joinToken", failure.get()) && ticket != null) {
                return show(cookies, ticket, null, frame);
              }
              return isAbout("joinToken", failure.get())
                  ? withSettings(
                      cookies,
                      frame,
                      settings -> frame.around(400, Scene.blocked("signIn", settings)))
                  : completedFuture(trouble(failure.get(), frame));
            });
  }

  private CompletionStage<Response> withSettings(
      RoomCookies cookies, Frame frame, Function<Settings, Response> answer) {
    return doorbuster
        .room(cookies.campaign())
        .settings()
        .handle(
            (settings, failure) ->
                failure == null ? answer.apply(settings) : trouble(failure, frame));
  }

  private static Response trouble(Throwable failure, Frame frame) {
    if (!(cause(failure) instanceof DoorbusterException e)) {
      return Problems.of(failure);
    }
    return e.code() == Code.NOT_FOUND
        ? frame.around(404, Scene.NO_ROOM)
        : frame.around(503, Scene.busy(BUSY)).withHeader("Retry-After", BUSY.toSeconds());
  }

  private static boolean isAbout(String field, Throwable failure) {
    return cause(failure) instanceof DoorbusterException e && field.equals(e.field());
  }

  private static @Nullable Throwable cause(Throwable failure) {
    return failure instanceof CompletionException ? failure.getCause() : failure;
  }

  private static void write(JsonGenerator json, RoomVisit visit) throws IOException {
    json.writeStringField("state", Json.word(visit.state()));
    json.writeStringField("ticket", visit.ticket());
    json.writeNumberField("retryAfterMs", visit.retryAfter().toMillis());
    if (visit.state() == RoomVisit.State.EARLY) {
      Json.ifSet(json, "startsAt", visit.settings().startsAt());
      Json.time(json, "now", visit.now());
    }
    Json.ifSet(json, "position", visit.position());
    Json.ifSet(json, "waitSeconds", visit.waitSeconds());
    Json.ifSet(json, "available", visit.available());
    Json.ifSet(json, "nextReleaseAt", visit.nextReleaseAt());
    Json.ifSet(json, "pass", visit.pass());
    Json.ifSet(json, "passExpiresAt", visit.passExpiresAt());
    Json.ifSet(json, "message", requireNonNull(visit.settings().room()).message());
  }
}
