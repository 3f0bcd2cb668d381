package dev.doorbuster.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Replays the manual's {@code console} blocks in one shell. A line that starts with "$ " is typed,
 * and the lines after it are what it must print, where "…" stands for anything.
 */
final class Terminal {
  private static final String MARK = "@@ next command @@\n";

  private Terminal() {}

  /** Runs the blocks in an empty folder, after the lines of {@code setup}. */
  static void replay(String setup, List<String> blocks) throws IOException {
    List<String> commands = new ArrayList<>();
    List<StringBuilder> expected = new ArrayList<>();
    for (String line : String.join("", blocks).lines().toList()) {
      if (line.startsWith("$ ")) {
        commands.add(line.substring(2));
        expected.add(new StringBuilder());
      } else {
        expected.get(expected.size() - 1).append(line).append('\n');
      }
    }
    Path folder = Scratch.folder("terminal");
    StringBuilder script = new StringBuilder("cd \"$(dirname \"$0\")\"\n" + setup + "\n");
    commands.forEach(command -> script.append("printf '" + MARK + "'\n" + command + "\n"));
    Path file =
        Files.writeString(folder.resolve("session.sh"), script + "printf '" + MARK + ".'\n");

    String[] printed = Programs.run(List.of("bash", file.toString())).split(MARK, -1);
    assertThat(printed).hasSize(commands.size() + 2);
    for (int i = 0; i < commands.size(); i++) {
      assertThat(printed[i + 1].strip())
          .as(commands.get(i))
          .matches(withWildcards(expected.get(i).toString().strip()));
    }
  }

  private static Pattern withWildcards(String text) {
    return Pattern.compile(
        Arrays.stream(text.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
  }
}
