package dev.doorbuster.internal.recovery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.sql.Packer;
import dev.doorbuster.internal.sql.Unpacker;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** As much of a claim as the import of claims needs to make it again. */
record LostClaim(
    long seq,
    String user,
    String item,
    String key,
    long quantity,
    ClaimState state,
    @Nullable String reference,
    long refunded,
    long expiresMillis) {
  private static final List<ClaimState> STATES = List.of(ClaimState.values());

  static void pack(ClaimRecord claim, Packer out) {
    out.number(claim.seq());
    out.value(claim.user());
    out.value(claim.item());
    out.value(claim.key());
    out.number(claim.quantity());
    out.number(STATES.indexOf(claim.state()));
    out.value(claim.reference());
    out.number(claim.partRefunded());
    out.number(claim.state() == ClaimState.HELD ? claim.expiresMillis() : 0);
  }

  static LostClaim unpack(Unpacker in) {
    return new LostClaim(
        in.number(),
        in.text(),
        in.text(),
        in.text(),
        in.number(),
        STATES.get((int) in.number()),
        (String) in.value(),
        in.number(),
        in.number());
  }

  String json(String campaign) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("campaign", campaign)
        .put("user", user)
        .put("item", item)
        .put("key", key)
        .put("quantity", quantity)
        .put("state", state.name().toLowerCase(Locale.ROOT))
        .put("reference", reference)
        .put("refunded", refunded)
        .put(
            "expiresAt", expiresMillis == 0 ? null : Instant.ofEpochMilli(expiresMillis).toString())
        .toString();
  }
}
