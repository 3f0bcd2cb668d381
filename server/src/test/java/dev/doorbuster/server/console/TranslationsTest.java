package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads the sources, since most errors are on no page that another test reaches. */
class TranslationsTest {
  private static final String LITERAL = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"";
  private static final Pattern CALL =
      Pattern.compile(
          "(?:new DoorbusterException|DoorbusterException\\.of|\\binvalid|\\bfault)\\(");
  private static final Pattern TOKEN = Pattern.compile(LITERAL + "|'.'|\\S");
  private static final Pattern TEXT = Pattern.compile(LITERAL + "(?:\\+" + LITERAL + ")*");

  /** Only programs and the command line see the errors of these. */
  private static final Pattern NOT_IN_THE_CONSOLE =
      Pattern.compile(
          ".*/server/(api|cli|demo|http|node|room|webhook)/.*|.*/internal/(json|redis|proof|room)/.*|.*/(Migration\\w*|Dialect|Mysql|Postgres|Sqlite)\\.java");

  @Test
  void everyErrorHasItsChinese() throws IOException {
    Set<String> patterns = new TreeSet<>();
    for (String module : List.of("api", "core", "server")) {
      try (Stream<Path> files =
          Files.walk(Programs.projectRoot().resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (!NOT_IN_THE_CONSOLE.matcher(file.toUri().getPath()).matches()) {
            patterns.addAll(patterns(Files.readString(file)));
          }
        }
      }
    }
    assertThat(patterns).hasSizeGreaterThan(100);
    assertThat(Language.ENGLISH.errors.fieldNames()).as("reworded in English").isSubsetOf(patterns);
    patterns.removeAll(Language.CHINESE.errors.fieldNames());
    assertThat(String.join("\n", patterns)).as("patterns missing from errors-zh-CN.json").isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void everyTranslationShowsEveryArgument(Language language) {
    for (String pattern : language.errors.fieldNames()) {
      String[] arguments =
          IntStream.range(0, pattern.split("%s", -1).length - 1)
              .mapToObj(i -> "<" + i + ">")
              .toArray(String[]::new);
      String text =
          language.explain(
              DoorbusterException.of(Code.INVALID, pattern, (Object[]) arguments), ZoneOffset.UTC);
      assertThat(text.matches(".*\\p{IsHan}.*")).as(text).isEqualTo(language == Language.CHINESE);
      assertThat(arguments).allSatisfy(argument -> assertThat(text).contains(argument));
    }
  }

  /**
   * Returns the second argument of each call, or the third after a cause, where it is a literal.
   */
  private static List<String> patterns(String source) {
    List<String> found = new ArrayList<>();
    for (Matcher call = CALL.matcher(source); call.find(); ) {
      arguments(source.substring(call.end())).stream()
          .skip(1)
          .limit(2)
          .filter(argument -> TEXT.matcher(argument).matches())
          .findFirst()
          .ifPresent(
              text ->
                  found.add(
                      text.substring(1, text.length() - 1)
                          .replaceAll("(?<!\\\\)\"\\+\"", "")
                          .translateEscapes()));
    }
    return found;
  }

  private static List<String> arguments(String rest) {
    List<String> arguments = new ArrayList<>();
    StringBuilder argument = new StringBuilder();
    Matcher tokens = TOKEN.matcher(rest);
    for (int depth = 1; depth > 0 && tokens.find(); ) {
      String token = tokens.group();
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (depth == 0 || (depth == 1 && token.equals(","))) {
        arguments.add(argument.toString());
        argument.setLength(0);
      } else {
        argument.append(token);
      }
    }
    return arguments;
  }
}
