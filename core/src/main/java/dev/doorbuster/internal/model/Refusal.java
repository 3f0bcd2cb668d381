package dev.doorbuster.internal.model;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.Inputs;
import dev.doorbuster.Refused;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A refusal. */
public record Refusal(
    Code code,
    String detail,
    @Nullable Claim claim,
    long available,
    long held,
    Duration retryAfter,
    @Nullable String item,
    @Nullable String limit,
    @Nullable Instant nextReleaseAt,
    List<Refused> lines)
    implements Refused {
  public static final Refusal NOT_STARTED = of(Code.NOT_STARTED, "the campaign has not started");
  public static final Refusal PAUSED = of(Code.PAUSED, "the campaign is paused");
  public static final Refusal ENDED = of(Code.ENDED, "the campaign has ended");
  public static final Refusal NOT_DRAWN = of(Code.NOT_STARTED, "the raffle has not been drawn");
  public static final Refusal NO_CHANCES = of(Code.NO_CHANCES, "the user has no chance left");
  public static final Refusal KEY_REUSED =
      of(Code.KEY_REUSED, "this idempotency key was used before, with another request");

  public static Refusal of(Code code, String detail) {
    return new Refusal(code, detail, null, 0, 0, Duration.ZERO, null, null, null, List.of());
  }

  /** Returns the refusal for a campaign's state, or null if it is open. */
  public static @Nullable Refusal of(CampaignState state) {
    return switch (state) {
      case OPEN -> null;
      case SCHEDULED -> NOT_STARTED;
      case PAUSED -> PAUSED;
      case ENDED -> ENDED;
    };
  }

  /** Returns the refusal that a claim's own state is the reason for. */
  public static Refusal because(Claim claim) {
    return switch (claim.state()) {
      case EXPIRED -> about(claim, Code.HOLD_EXPIRED, "the hold ran out at " + claim.expiresAt());
      case CANCELLED -> about(claim, Code.CLAIM_CANCELLED, "the claim was cancelled");
      case CONFIRMED ->
          about(claim, Code.CLAIM_CONFIRMED, "the claim is confirmed; only a refund cancels it");
      case HELD -> throw new IllegalArgumentException("a held claim rules nothing out");
    };
  }

  public static Refusal about(Claim claim, Code code, String detail) {
    return new Refusal(code, detail, claim, 0, 0, Duration.ZERO, null, null, null, List.of());
  }

  public static Refusal rateLimited(long waitMillis) {
    return new Refusal(
        Code.RATE_LIMITED,
        "the user is calling too often",
        null,
        0,
        0,
        Duration.ofMillis(waitMillis),
        null,
        null,
        null,
        List.of());
  }

  /** Tells whether units that come back could change the answer. */
  public boolean forWantOfUnits() {
    return code == Code.SOLD_OUT || code == Code.USER_LIMIT;
  }

  public static Refusal ofItem(Code code, String item, String problem) {
    return new Refusal(
        code,
        "item " + Inputs.quote(item) + " " + problem,
        null,
        0,
        0,
        Duration.ZERO,
        item,
        null,
        null,
        List.of());
  }

  static Refusal soldOut(String item, long available, long held, @Nullable Instant nextReleaseAt) {
    String left = available == 0 ? " is sold out" : " has only " + available + " left";
    return new Refusal(
        Code.SOLD_OUT,
        "item " + Inputs.quote(item) + left,
        null,
        available,
        held,
        Duration.ZERO,
        item,
        null,
        nextReleaseAt,
        List.of());
  }

  public static Refusal overLimit(String item, @Nullable String limit, String detail) {
    return new Refusal(
        Code.USER_LIMIT, detail, null, 0, 0, Duration.ZERO, item, limit, null, List.of());
  }

  /** Returns this as a basket's refusal, with those of all its lines that are at fault. */
  public Refusal withLines(List<Refusal> faults) {
    return new Refusal(
        code,
        detail,
        claim,
        available,
        held,
        retryAfter,
        item,
        limit,
        nextReleaseAt,
        List.copyOf(faults));
  }

  /** Returns this refusal of a basket's lines, as one about the line that was asked for. */
  public Refusal about(Claim line) {
    return about(line, code, detail);
  }
}
