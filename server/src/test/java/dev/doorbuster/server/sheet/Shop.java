package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Empty campaigns to read files for, made once, and short ways to write a file and its answers. */
final class Shop {
  static final Campaign SALE;
  static final Campaign DRAW;
  static final Campaign EVENT;

  static {
    try (var database = Database.SQLITE.fresh();
        Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      SALE = doorbuster.create("sale", Settings.sale().build(), List.of()).value();
      DRAW = doorbuster.create("draw", Settings.draw().build(), List.of()).value();
      Settings tagged =
          Settings.sale()
              .timeZone(ZoneId.of("Asia/Shanghai"))
              .limits(List.of(Limit.of("one", 1).withTag("phone")))
              .build();
      EVENT = doorbuster.create("event", tagged, List.of()).value();
    }
  }

  private Shop() {}

  static byte[] sample(String name) throws IOException {
    try (InputStream in = Shop.class.getResourceAsStream("/imports/" + name)) {
      return in.readAllBytes();
    }
  }

  /** Returns a file, in which "¶" stands for a line end. */
  static byte[] file(String text) {
    return text.replace('¶', '\n').getBytes(UTF_8);
  }

  /** Reads answers that are written as a query. */
  static ImportOptions answers(List<Column> columns, @Nullable String query) {
    Map<String, String> given = new HashMap<>();
    for (String pair : query == null || query.isEmpty() ? new String[0] : query.split("&", -1)) {
      given.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    return new ImportOptions(columns, given::get);
  }

  static ItemImport read(Campaign campaign, byte[] file, String answers) {
    return ItemImport.inspect(file, answers(ItemImport.COLUMNS, answers), campaign);
  }

  /** Returns a file's items, or throws why it cannot be imported. */
  static List<ItemSpec> items(Campaign campaign, byte[] file, String answers) {
    ItemImport read = read(campaign, file, answers);
    read.findings.refuse();
    return read.items();
  }

  static List<ItemSpec> items(byte[] file) {
    return items(DRAW, file, "");
  }

  /** Returns why a file cannot be imported, or nothing. */
  static String refusal(Campaign campaign, byte[] file, String answers) {
    try {
      items(campaign, file, answers);
      return "";
    } catch (DoorbusterException e) {
      return e.getMessage();
    }
  }

  static List<String> asked(FileReading<?> file) {
    return file.findings.open().stream().map(Question::parameter).toList();
  }
}
