package dev.doorbuster.internal.model;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;

/** The faults that more than one part reports. */
public final class Errors {
  private Errors() {}

  public static DoorbusterException noCampaign(String id) {
    return DoorbusterException.of(Code.NOT_FOUND, "there is no campaign %s", Inputs.quote(id));
  }

  public static DoorbusterException noRoom(String id) {
    return DoorbusterException.of(
        Code.NOT_FOUND, "there is no waiting room for %s", Inputs.quote(id));
  }

  public static DoorbusterException gone(String id) {
    return DoorbusterException.of(Code.GONE, "campaign %s was deleted", Inputs.quote(id));
  }

  public static DoorbusterException noItem(String campaign, String item) {
    return DoorbusterException.of(
        Code.NOT_FOUND, "campaign %s has no item %s", Inputs.quote(campaign), Inputs.quote(item));
  }

  public static DoorbusterException noClaim(String campaign, String claim) {
    return DoorbusterException.of(
        Code.NOT_FOUND, "campaign %s has no claim %s", Inputs.quote(campaign), Inputs.quote(claim));
  }

  public static DoorbusterException wrongKind(String campaign, Kind kind) {
    return switch (kind) {
      case DRAW ->
          DoorbusterException.invalid(
              "campaign",
              "%s is a draw: its prizes are drawn, not claimed",
              Inputs.quote(campaign));
      case SALE ->
          DoorbusterException.invalid(
              "campaign", "%s is a sale: it has no draws or chances", Inputs.quote(campaign));
    };
  }

  public static DoorbusterException keyReused() {
    return DoorbusterException.of(
        Code.KEY_REUSED, "this idempotency key was used before, with another request");
  }

  public static DoorbusterException closed() {
    return DoorbusterException.of(Code.UNAVAILABLE, "this node is closed");
  }
}
