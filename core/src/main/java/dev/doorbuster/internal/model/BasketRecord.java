package dev.doorbuster.internal.model;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Basket;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basket is nothing but its lines. */
public record BasketRecord(List<Claim> claims) implements Basket {
  /** Returns a line that was not cancelled, if there is one: all such lines are in one state. */
  public Claim leading() {
    return claims.stream()
        .filter(claim -> claim.state() != ClaimState.CANCELLED)
        .findFirst()
        .orElse(claims.get(0));
  }

  @Override
  public String id() {
    return requireNonNull(claims.get(0).basket());
  }

  @Override
  public String campaign() {
    return claims.get(0).campaign();
  }

  @Override
  public String user() {
    return claims.get(0).user();
  }

  @Override
  public String key() {
    return claims.get(0).key();
  }

  @Override
  public @Nullable String reference() {
    return claims.get(0).reference();
  }

  @Override
  public ClaimState state() {
    return leading().state();
  }

  @Override
  public @Nullable Instant expiresAt() {
    return leading().expiresAt();
  }
}
