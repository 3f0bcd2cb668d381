package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.internal.json.Values;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a row into an item. */
record ItemRow(Fields fields, SheetRow row) {
  private static final Pattern ASCII_ID = Pattern.compile("[\\w.-]+");

  ItemSpec item(Campaign campaign) {
    String id = id();
    Instant startsAt = fields.time(row, Column.STARTS_AT);
    Cell limit = fields.cell(row, Column.USER_LIMIT);
    boolean unlimited = limit.isEmpty() || Words.has("noLimit", limit);
    Cell odds = fields.cell(row, Column.PROBABILITY);
    return ItemSpec.of(id, fields.count(row, Column.STOCK))
        .withName(Normalizer.normalize(fields.cell(row, Column.NAME).text(), Normalizer.Form.NFC))
        .withUserLimit(unlimited ? null : fields.count(row, Column.USER_LIMIT))
        .withProbability(
            odds.isEmpty() ? null : Numbers.share(odds, fields.unit(Column.PROBABILITY)))
        .withTags(tags(fields.cell(row, Column.TAGS)))
        .withStartsAt(startsAt)
        .withEndsAt(fields.time(row, Column.ENDS_AT))
        .withRelease(release(startsAt != null ? startsAt : campaign.settings().startsAt()));
  }

  String id() {
    return id(Cell.unguarded(fields.filled(row, Column.ID).identifier(Column.ID)));
  }

  /** Full-width letters in a code are a slip of the keyboard. Other ids must match the shop's. */
  static String id(String typed) {
    String narrow = Normalizer.normalize(typed, Normalizer.Form.NFKC);
    return ASCII_ID.matcher(narrow).matches()
        ? narrow
        : Normalizer.normalize(typed, Normalizer.Form.NFC);
  }

  static List<String> tags(Cell cell) {
    String[] parts = cell.plain().split("[,;|、]", -1);
    Stream<String> tags = Stream.of(parts.length > 1 ? parts : parts[0].split(" ", -1));
    return tags.map(String::strip).filter(tag -> !tag.isEmpty()).distinct().toList();
  }

  private @Nullable Release release(@Nullable Instant start) {
    Instant from = fields.time(row, Column.RELEASE_FROM);
    Cell secret = fields.cell(row, Column.RELEASE_SECRET);
    if (!secret.isEmpty() && !Words.has("yes", secret) && !Words.has("no", secret)) {
      throw invalid("releaseSecret", "%s is not %s or %s", secret.quoted(), "yes", "no");
    }
    Cell every = fields.cell(row, Column.RELEASE_EVERY);
    if (from == null && every.isEmpty() && fields.cell(row, Column.RELEASE_UNITS).isEmpty()) {
      return null;
    }
    if (from == null && start == null) {
      throw invalid("releaseFrom", "is needed, as neither the item nor the campaign has a start");
    }
    Duration period = Values.duration(every.plain().replace(" ", "")).value();
    if (period == null) {
      throw every.fault(Column.RELEASE_EVERY, "%s is not a period such as 30m, 1h or 1d");
    }
    long units = fields.count(row, Column.RELEASE_UNITS);
    return new Release(requireNonNullElse(from, start), period, units, Words.has("yes", secret));
  }
}
