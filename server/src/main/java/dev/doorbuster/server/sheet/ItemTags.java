package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The column of an item's tags, which in a shop's export holds keywords of another kind. */
final class ItemTags {
  private static final Pattern SEPARATOR = Pattern.compile("[,;|、]");

  private ItemTags() {}

  static List<String> of(Cell cell) {
    String text = cell.plain();
    return Stream.of(
            SEPARATOR.matcher(text).find() ? SEPARATOR.split(text, -1) : text.split(" ", -1))
        .map(String::strip)
        .filter(tag -> !tag.isEmpty())
        .distinct()
        .toList();
  }

  /**
   * Passes over the column if it cannot be imported as it is, unless it was chosen or a limit goes
   * by tags: then a bad tag is a bad row.
   */
  static void dropIfForeign(
      Header header, List<SheetRow> rows, @Nullable Campaign campaign, FindingList warnings) {
    int place = header.place(Column.TAGS);
    if (place < 0
        || header.isChosen(Column.TAGS)
        || (campaign != null
            && campaign.settings().limits().stream().anyMatch(limit -> limit.tag() != null))) {
      return;
    }
    Set<String> untagged = new HashSet<>();
    if (campaign != null) {
      campaign.items().stream()
          .filter(item -> item.spec().tags().isEmpty())
          .forEach(item -> untagged.add(item.id()));
    }
    for (SheetRow row : rows) {
      Cell tags = row.cell(place);
      if (!tags.isEmpty()
          && (!areValid(tags) || untagged.contains(row.cell(header.place(Column.ID)).text()))) {
        warnings.add(
            DoorbusterException.of(
                Code.INVALID,
                "the column %s was not used, as this item cannot be given the tags %s: to use it, choose it with tagsColumn",
                header.title(Column.TAGS).quoted(),
                tags.quoted()),
            row.number());
        header.drop(Column.TAGS);
        return;
      }
    }
  }

  private static boolean areValid(Cell tags) {
    try {
      return ItemSpec.of("any", 0).withTags(of(tags)).tags().size() == of(tags).size();
    } catch (DoorbusterException notTags) {
      return false;
    }
  }
}
