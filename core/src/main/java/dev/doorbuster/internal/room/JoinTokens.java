package dev.doorbuster.internal.room;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.RoomKey;
import org.jspecify.annotations.Nullable;

/** Reads the JWTs with which a shop vouches for a visitor. Any library may have written them. */
final class JoinTokens {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** For a shop whose clock is ahead. */
  private static final long NOT_BEFORE_SLACK_SECONDS = 60;

  private JoinTokens() {}

  /** Returns the user whom a token names, or throws {@code invalid}. */
  static String user(RoomKey key, String campaign, @Nullable String token, long now) {
    if (token == null) {
      throw invalid("is missing: this room is joined with a token from the shop");
    }
    JsonNode claims =
        parse(
            key.claims(token)
                .orElseThrow(() -> invalid("is not a JWT signed with the room's key (HS256)")));
    JsonNode audience = claims.path("aud");
    String wanted = campaign + "/join";
    boolean ours = wanted.equals(audience.textValue());
    for (JsonNode one : audience) {
      ours |= wanted.equals(one.textValue());
    }
    if (!ours) {
      throw DoorbusterException.invalid("joinToken", "must have the aud %s", Inputs.quote(wanted));
    }
    if (!claims.path("exp").isNumber() || claims.get("exp").asDouble() * 1000 <= now) {
      throw invalid("has run out, or has no exp");
    }
    if (claims.path("nbf").asLong() > now / 1000 + NOT_BEFORE_SLACK_SECONDS) {
      throw invalid("is not valid yet");
    }
    JsonNode user = claims.path("sub");
    if (!(user.isTextual() || user.isIntegralNumber()) || user.asText().isEmpty()) {
      throw invalid("must name the user in sub");
    }
    return user.asText();
  }

  private static JsonNode parse(String claims) {
    try {
      return JSON.readTree(claims);
    } catch (JsonProcessingException e) {
      throw invalid("does not hold JSON");
    }
  }

  private static DoorbusterException invalid(String problem) {
    return DoorbusterException.invalid("joinToken", problem);
  }
}
