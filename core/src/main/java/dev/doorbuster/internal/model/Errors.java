package dev.doorbuster.internal.model;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;

/** The faults that more than one part reports. */
public final class Errors {
  private Errors() {}

  public static DoorbusterException noCampaign(String id) {
    return new DoorbusterException(Code.NOT_FOUND, "there is no campaign " + Inputs.quote(id));
  }

  public static DoorbusterException gone(String id) {
    return new DoorbusterException(Code.GONE, "campaign " + Inputs.quote(id) + " was deleted");
  }

  public static DoorbusterException noItem(String campaign, String item) {
    return new DoorbusterException(
        Code.NOT_FOUND,
        "campaign " + Inputs.quote(campaign) + " has no item " + Inputs.quote(item));
  }

  public static DoorbusterException noClaim(String campaign, String claim) {
    return new DoorbusterException(
        Code.NOT_FOUND,
        "campaign " + Inputs.quote(campaign) + " has no claim " + Inputs.quote(claim));
  }

  public static DoorbusterException wrongKind(String campaign, Kind kind) {
    String problem =
        kind == Kind.DRAW
            ? " is a draw: its prizes are drawn, not claimed"
            : " is a sale: it has no draws or chances";
    return DoorbusterException.invalid("campaign", Inputs.quote(campaign) + problem);
  }

  public static DoorbusterException closed() {
    return new DoorbusterException(Code.UNAVAILABLE, "this node is closed");
  }
}
