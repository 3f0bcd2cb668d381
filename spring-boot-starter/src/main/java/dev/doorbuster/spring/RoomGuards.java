package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.RoomKey;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.spring.DoorbusterProperties.RoomPaths;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;

/** The waiting rooms under {@code doorbuster.rooms}, on either web stack. No check makes a call. */
final class RoomGuards {
  /** Before the limits by path and Spring Security, since the crowd must not reach the login. */
  static final int ORDER = -102;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** What a filter knows of a request. Its address is the path and the query, as they were sent. */
  record Request(
      String method,
      PathContainer path,
      String address,
      Function<String, @Nullable String> headers,
      Function<String, @Nullable String> cookies) {}

  /** The answer to a request that has no pass. */
  record TurnAway(int status, Map<String, String> headers, String body) {}

  private record Entry(
      String campaign,
      List<PathPattern> patterns,
      RoomPaths paths,
      Function<@Nullable String, CompletionStage<Boolean>> admits) {}

  private final List<Entry> entries = new ArrayList<>();

  RoomGuards(List<RoomPaths> rooms, Supplier<@Nullable Doorbuster> ledger) {
    for (int i = 0; i < rooms.size(); i++) {
      String property = "doorbuster.rooms[" + i + "].";
      RoomPaths room = rooms.get(i);
      String campaign = Inputs.id(property + "campaign", room.campaign());
      if (room.patterns().isEmpty()) {
        throw DoorbusterException.invalid(property + "patterns", "is missing");
      }
      entries.add(
          new Entry(
              campaign,
              room.patterns().stream()
                  .map(pattern -> PathLimits.parse(property + "patterns", pattern))
                  .toList(),
              room,
              check(property + "key", campaign, room.key(), ledger)));
    }
  }

  private static Function<@Nullable String, CompletionStage<Boolean>> check(
      String property,
      String campaign,
      @Nullable String text,
      Supplier<@Nullable Doorbuster> ledger) {
    if (text != null) {
      RoomKey key = RoomKey.of(text);
      return pass -> completedFuture(key.check(campaign, pass, Instant.now()).isPresent());
    }
    Doorbuster doorbuster = ledger.get();
    if (doorbuster == null) {
      throw DoorbusterException.invalid(
          property, "is needed, since this application has no ledger of its own");
    }
    WaitingRoom room = doorbuster.room(campaign);
    return pass -> room.admits(pass).exceptionally(cannotTell -> false);
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /**
   * Judges a request by the first room whose paths it is on. The page of a room is never guarded.
   */
  CompletionStage<Optional<TurnAway>> judge(Request request) {
    PathContainer plain = PathLimits.plain(request.path);
    for (Entry entry :
        plain.value().startsWith("/rooms/") && plain.value().equals(request.path.value())
            ? List.<Entry>of()
            : entries) {
      if (DoorbusterProperties.covers(entry.paths.methods(), request.method)
          && entry.patterns.stream()
              .anyMatch(pattern -> pattern.matches(request.path) || pattern.matches(plain))) {
        String header = request.headers.apply("Doorbuster-Pass");
        return entry
            .admits
            .apply(
                header != null
                    ? header
                    : request.cookies.apply("doorbuster_pass_" + entry.campaign))
            .thenApply(
                admits ->
                    admits
                        ? Optional.empty()
                        : Optional.of(turnAway(request, "/rooms/" + entry.campaign)));
      }
    }
    return completedFuture(Optional.empty());
  }

  private static TurnAway turnAway(Request request, String room) {
    if (request.method.matches("GET|HEAD")
        && String.valueOf(request.headers.apply("Accept")).contains("text/html")) {
      return new TurnAway(
          302,
          Map.of(
              "Cache-Control",
              "no-store",
              "Location",
              room + "?next=" + URLEncoder.encode(request.address.replaceFirst("^/+", "/"), UTF_8)),
          "");
    }
    return new TurnAway(
        401,
        Map.of("Cache-Control", "no-store", "Content-Type", "application/problem+json"),
        JSON.createObjectNode()
            .put("title", "Unauthorized")
            .put("status", 401)
            .put("code", Code.PASS_REQUIRED.wireName())
            .put("detail", "wait for a pass in the waiting room")
            .put("room", room)
            .toString());
  }
}
