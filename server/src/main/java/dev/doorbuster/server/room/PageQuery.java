package dev.doorbuster.server.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.http.ApiCall;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a link to the page says. Other parameters are passed over, since links collect them.
 *
 * @param next a path on the same host, fit for a {@code Location}
 */
record PageQuery(@Nullable String next, @Nullable String joinToken) {
  private static final int NEXT_CHARS_MAX = 4096;
  private static final Pattern JOIN_TOKEN = Pattern.compile("(?:^|&)joinToken=([^&]*)");

  /** nginx cannot escape a query, so a {@code next} that plainly has one takes all the rest. */
  private static final Pattern UNESCAPED = Pattern.compile("^&?next=(/[^&?]*\\?.*)");

  /** Browsers take a backslash for a slash, and drop tabs and line ends. */
  private static final Pattern SAME_HOST = Pattern.compile("/(?![/\\\\])\\P{Cntrl}*");

  private static final Pattern UNSAFE =
      Pattern.compile("(?:[^!-~]|[\"<>\\\\]|%(?!\\p{XDigit}{2}))");

  static PageQuery of(ApiCall call) {
    Matcher token = JOIN_TOKEN.matcher(requireNonNullElse(call.rawQuery(), ""));
    String joinToken = token.find() ? token.group(1) : null;
    Matcher unescaped = UNESCAPED.matcher(token.replaceAll(""));
    String next =
        unescaped.matches()
            ? unescaped.group(1)
            : call.queryValues("next").stream().findFirst().orElse(null);
    if (next != null && (next.length() > NEXT_CHARS_MAX || !SAME_HOST.matcher(next).matches())) {
      throw DoorbusterException.invalid("next", "must be a path on this host, such as /checkout");
    }
    return new PageQuery(
        next == null ? null : UNSAFE.matcher(next).replaceAll(unsafe -> encode(unsafe.group())),
        joinToken);
  }

  /** Returns the page's address with no token in it. */
  String address(String campaign) {
    return "/rooms/" + campaign + (next == null ? "" : "?next=" + encode(next));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
