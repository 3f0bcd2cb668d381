package dev.doorbuster.server.console;

import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Puts the library's errors, which speak as the API does, in the words and units of the console.
 * Users' own text comes in quotes, so it is never taken for a field, a time or a number.
 */
record Explanation(Language language, ZoneId zone) {
  private static final Pattern FIELD = Pattern.compile("(?<![\\w\"])[a-z]+[A-Z]\\w+");
  private static final Pattern INSTANT =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z");
  private static final Pattern DURATION = Pattern.compile("PT(?=\\d)(\\d+H)?(\\d+M)?([\\d.]+S)?");
  private static final Pattern DECIMAL = Pattern.compile("\\d+(\\.\\d+)?");

  String of(DoorbusterException fault) {
    String reworded = language.errors.getString(fault.pattern());
    String pattern =
        FIELD
            .matcher(reworded == null ? fault.pattern() : reworded)
            .replaceAll(name -> Matcher.quoteReplacement(term(name.group()).replace("%", "%%")));
    String problem =
        fault.arguments().isEmpty()
            ? pattern.replace("%%", "%")
            : pattern.formatted(fault.arguments().stream().map(one -> value(one, fault)).toArray());
    String field = fault.field();
    if (field == null) {
      return problem;
    }
    // The library's own wording goes on from the field's name, as one sentence.
    boolean goesOn = reworded == null && !pattern.startsWith("%s");
    return language.text(goesOn ? "error.sentence" : "history.pair", term(field), problem);
  }

  private String value(String argument, DoorbusterException fault) {
    if (INSTANT.matcher(argument).matches()) {
      String time = Formats.time(Instant.parse(argument), zone);
      return zone.normalized().equals(ZoneOffset.UTC) ? time + " UTC" : time;
    }
    if (DURATION.matcher(argument).matches()) {
      return language.length(Duration.parse(argument));
    }
    if (DECIMAL.matcher(argument).matches()
        && "probability".equals(fault.field())
        && fault.pattern().contains(" sum")) {
      return Formats.percent(new BigDecimal(argument));
    }
    return withCauses(term(argument), fault);
  }

  /** Returns the label of a field or an import's column that a message names, or else the text. */
  private String term(String name) {
    String field = FormSource.name(name.replaceFirst("Column$", ""));
    return language.messages.getOrDefault("field." + field, name);
  }

  /** Explains the errors behind a fault, where one of its arguments has their messages. */
  private String withCauses(String argument, DoorbusterException fault) {
    String text = argument;
    for (Throwable behind :
        Stream.concat(Stream.ofNullable(fault.getCause()), Stream.of(fault.getSuppressed()))
            .toList()) {
      if (behind instanceof DoorbusterException inner) {
        text = text.replace(inner.getMessage(), of(inner));
      }
    }
    return text;
  }
}
