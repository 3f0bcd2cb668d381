package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Proof;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A proof written line by line, as a dishonest organiser who knows the seed could write it. */
final class Script {
  static final String SEED = "5a".repeat(32);

  private final RevealedSeed seed = new RevealedSeed(SEED);
  private final List<String> lines = new ArrayList<>();
  private String at = "2027-03-27T12:00:00Z";
  private long seq;

  /** Takes JSON with single quotes. Settings that are left out are null. */
  Script(String settings, String... items) {
    this(1, settings, items);
  }

  Script(int version, String settings, String... items) {
    add(
        "{'format':'doorbuster-proof','version':%s,'campaign':'c','commitment':'%s','seed':'%s'}"
            .formatted(version, seed.commitment(), SEED));
    event("campaign.created", settings(settings) + ",'items':[" + String.join(",", items) + "]");
  }

  static String item(String id, long stock, String probability, Integer userLimit) {
    return "{'id':'%s','stock':%s,'probability':%s,'userLimit':%s}"
        .formatted(id, stock, probability, userLimit);
  }

  static String settings(String given) {
    String all = given.contains("'timeZone'") ? given : given + ",'timeZone':'Europe/Berlin'";
    all += given.contains("'chances'") ? "" : ",'chances':{'total':null,'perDay':null}";
    for (String name : List.of("startsAt", "endsAt", "userLimit", "hold", "fallback")) {
      all += given.contains("'" + name + "'") ? "" : ",'" + name + "':null";
    }
    return "'settings':{" + all.replaceFirst("^,", "") + "}";
  }

  Script at(String time) {
    at = time;
    return this;
  }

  Script event(String type, String fields) {
    String rest = fields.isEmpty() ? "" : "," + fields;
    return add("{'seq':" + ++seq + ",'type':'" + type + "','at':'" + at + "'" + rest + "}");
  }

  Script draw(String user, long number, String prize, String claim, Integer chancesLeft) {
    return event(
        "draw.made",
        "'user':'%s','number':%s,'roll':%s,'prize':%s,'claim':%s,'chancesLeft':%s"
            .formatted(
                user, number, seed.roll(user, number), quote(prize), quote(claim), chancesLeft));
  }

  Script lose(String user, long number, Integer chancesLeft) {
    return draw(user, number, null, null, chancesLeft);
  }

  /** Adds a winning draw, and its claim in the given state. */
  Script win(String user, long number, String prize, String claim, String state) {
    return draw(user, number, prize, claim, null).claim(state, claim, user, prize);
  }

  Script claim(String state, String claim, String user, String item) {
    return event(
        "claim." + state, "'claim':'" + claim + "','user':'" + user + "','item':'" + item + "'");
  }

  /** Adds fields to the last line. */
  Script with(String fields) {
    return add(more(lines.remove(lines.size() - 1), fields));
  }

  static String more(String object, String fields) {
    return object.substring(0, object.length() - 1) + "," + fields + "}";
  }

  void assertLastLineWrong(String problem) {
    assertThat(verify(lines).summary()).isEqualTo("line " + lines.size() + " is wrong: " + problem);
  }

  /** Returns the lines added since the last call. */
  List<String> take() {
    List<String> taken = List.copyOf(lines);
    lines.clear();
    return taken;
  }

  static Proof verify(List<String> lines) {
    byte[] file = (String.join("\n", lines) + "\n").getBytes(UTF_8);
    try {
      // So few records on the heap that even these small proofs use the temporary file.
      return Verifier.verify(new ByteArrayInputStream(file), 4);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Script add(String line) {
    lines.add(line.replace('\'', '"'));
    return this;
  }

  private static String quote(String text) {
    return text == null ? "null" : "'" + text + "'";
  }
}
