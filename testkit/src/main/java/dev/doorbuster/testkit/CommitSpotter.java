package dev.doorbuster.testkit;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises COMMIT in what one client sends to MySQL, MariaDB or PostgreSQL. A driver sends it
 * alone and waits for the reply, so it arrives in one piece.
 */
final class CommitSpotter {
  private static final int FLAGS = Pattern.DOTALL | Pattern.CASE_INSENSITIVE;

  /** A header, COM_QUERY, and from MySQL's own driver an empty list of attributes. */
  private static final Pattern MYSQL_QUERY =
      Pattern.compile(".\\x00{3}\\x03(\\x00\\x01)?COMMIT", FLAGS);

  private static final Pattern POSTGRES_QUERY = Pattern.compile("Q\\x00{3}.COMMIT\\x00", FLAGS);
  private static final Pattern POSTGRES_PARSE =
      Pattern.compile("P\\x00{3}.(\\w*)\\x00COMMIT\\x00", FLAGS);
  private static final Pattern POSTGRES_BIND = Pattern.compile("B\\x00{3}.\\x00(\\w+)\\x00", FLAGS);

  /** PostgreSQL's driver prepares COMMIT once, and from then on sends only its name. */
  private final Set<String> preparedNames = new HashSet<>();

  /** Takes bytes as ISO 8859-1 text. */
  boolean isCommit(String sent) {
    Matcher parse = POSTGRES_PARSE.matcher(sent);
    if (parse.find()) {
      preparedNames.add(parse.group(1));
      return true;
    }
    return MYSQL_QUERY.matcher(sent).matches()
        || POSTGRES_QUERY.matcher(sent).matches()
        || POSTGRES_BIND.matcher(sent).results().anyMatch(m -> preparedNames.contains(m.group(1)));
  }
}
