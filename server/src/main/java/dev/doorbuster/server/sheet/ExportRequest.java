package dev.doorbuster.server.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EntryState;
import dev.doorbuster.Query;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An export, as a route, a page or a command asks for it. */
public record ExportRequest(ClaimExport format, Listing listing, Query filter, boolean codes) {
  /** What can be exported. */
  public enum Listing {
    CLAIMS,
    ENTRIES
  }

  /**
   * Looks up {@code format}, {@code of}, {@code codes}, and the filters {@code user}, {@code key},
   * {@code item} and {@code state}.
   */
  public static ExportRequest of(Function<String, @Nullable String> byName) {
    String of = present(byName.apply("of"));
    String state = present(byName.apply("state"));
    Listing listing = of == null ? Listing.CLAIMS : Values.choice(of, Listing.class).orThrow("of");
    // An empty user is refused: it must not match everyone.
    Query filter =
        Query.all()
            .withUser(byName.apply("user"))
            .withKey(byName.apply("key"))
            .withItem(byName.apply("item"));
    if (state != null) {
      filter =
          listing == Listing.CLAIMS
              ? filter.withState(Values.choice(state, ClaimState.class).orThrow("state"))
              : filter.withEntryState(Values.choice(state, EntryState.class).orThrow("state"));
    }
    String codes = requireNonNullElse(present(byName.apply("codes")), "false");
    if (!codes.matches("true|false")) {
      throw DoorbusterException.invalid(
          "codes", "%s is not %s or %s", Json.quote(codes), "true", "false");
    }
    return new ExportRequest(
        ClaimExport.named(present(byName.apply("format"))),
        listing,
        filter,
        codes.equals("true") && listing == Listing.CLAIMS);
  }

  private static @Nullable String present(@Nullable String value) {
    return value == null || value.isEmpty() ? null : value;
  }

  /** Returns a name for the file. */
  public String fileName(String campaign) {
    return campaign + "-" + Json.word(listing) + "." + Json.word(format);
  }

  /** Returns what was asked for, for the log. */
  public String detail() {
    return (listing == Listing.CLAIMS ? "" : "entries, ")
        + Json.word(format)
        + (codes ? " codes" : "");
  }

  /** Writes each record that passes the filter once, oldest first, and returns how many. */
  public long write(Doorbuster doorbuster, String id, OutputStream out) throws IOException {
    Campaign campaign = doorbuster.campaign(id).get();
    ZoneId zone = campaign.settings().timeZone();
    return listing == Listing.CLAIMS
        ? format.write(
            "Claims",
            doorbuster.campaign(id)::claims,
            filter,
            codes ? ExportField.claimsWithCodes(campaign, format) : ExportField.claims(campaign),
            zone,
            out)
        : format.write(
            "Entries",
            doorbuster.sale(id)::entries,
            filter,
            ExportField.entries(campaign),
            zone,
            out);
  }
}
