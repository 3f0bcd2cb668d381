package dev.doorbuster.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
  private static final Path ROOT = Programs.projectRoot();
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)|\\bsrc=\"([^\"]+)\"");
  private static final Pattern HEADING = Pattern.compile("^#+ (.*)$", Pattern.MULTILINE);

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (String folder : List.of("", "docs", "examples/shop", "examples/storefront")) {
      for (Path page : pagesIn(ROOT.resolve(folder))) {
        brokenLinks(page).forEach(link -> broken.add(ROOT.relativize(page) + " -> " + link));
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    String index = ManualPage.read("docs/README.md").text();
    assertThat(pagesIn(ROOT.resolve("docs")))
        .map(page -> page.getFileName().toString())
        .filteredOn(name -> !index.contains("](" + name + ")"))
        .containsExactly("README.md");
  }

  @Test
  void aBrokenLinkIsFound(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("a.md"),
            """
            ## `One`, 二
            ## `One`, 二
            [](a.md#one-二) [](#one-二-1) [](https://example.com/b.md) [](b.md) [](#three)
            """);
    assertThat(brokenLinks(page)).containsExactly("b.md", "#three");
  }

  private static List<Path> pagesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (var match : LINK.matcher(prose(page)).results().toList()) {
      String link = match.group(match.group(1) == null ? 2 : 1);
      if (link.matches("[a-z]+:.*")) {
        continue;
      }
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
        broken.add(link);
      }
    }
    return broken;
  }

  /** Names headings as GitHub does. */
  private static Set<String> anchors(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (var heading : HEADING.matcher(prose(page)).results().toList()) {
      String name =
          heading
              .group(1)
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^\\p{L}\\p{N}_ -]", "")
              .replace(' ', '-');
      String unique = name;
      for (int repeat = 1; !anchors.add(unique); repeat++) {
        unique = name + "-" + repeat;
      }
    }
    return anchors;
  }

  private static String prose(Path page) throws IOException {
    return new ManualPage(Files.readString(page)).prose();
  }
}
