package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Status;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Caller;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One request, as pages and templates see it. It is made on the event loop and used on a worker.
 */
final class Visit {
  static final String LANGUAGE_COOKIE = "doorbuster_language";
  static final String THEME_COOKIE = "doorbuster_theme";
  static final String DONE_COOKIE = "doorbuster_done";

  /** Marks a request that a page's script makes, whose answer nobody reads as a whole. */
  static final String BACKGROUND_HEADER = "X-Background";

  /** Its value if nobody has touched the page since the last one, so that the session may idle. */
  static final String UNATTENDED = "1";

  private static final int NAMES_MAX = 3;
  private static final Logger LOG = LoggerFactory.getLogger(Visit.class);

  final Language language;
  final String theme;
  final String path;
  final String remoteAddress;
  final @Nullable SignedIn session;
  final Status status;
  final boolean posted;
  private final Map<String, String> pathParams;
  private final @Nullable String rawQuery;
  private final String done;
  private final @Nullable String cameFrom;
  private boolean reported;
  private boolean hasPage = true;
  private @Nullable Form query;
  private @Nullable Form form;
  private Buffer body = Buffer.buffer();

  Visit(RoutingContext context, String remoteAddress, @Nullable SignedIn session, Status status) {
    HttpServerRequest request = context.request();
    String chosen = cookie(request, LANGUAGE_COOKIE);
    this.language = Language.of(chosen.isEmpty() ? request.getHeader("Accept-Language") : chosen);
    String wanted = cookie(request, THEME_COOKIE);
    this.theme = wanted.equals("light") || wanted.equals("dark") ? wanted : "auto";
    this.path = requireNonNullElse(request.path(), "/");
    this.remoteAddress = remoteAddress;
    this.session = session;
    this.status = status;
    this.pathParams = Map.copyOf(context.pathParams());
    this.rawQuery = request.query();
    this.posted = request.method().equals(HttpMethod.POST);
    this.done =
        posted || request.getHeader(BACKGROUND_HEADER) != null ? "" : cookie(request, DONE_COOKIE);
    this.cameFrom = request.getHeader("Referer");
  }

  static String cookie(HttpServerRequest request, String name) {
    Cookie cookie = request.getCookie(name);
    return cookie == null ? "" : cookie.getValue();
  }

  void receive(Buffer body) {
    this.body = body;
  }

  byte[] upload() {
    return body.getBytes();
  }

  String param(String name) {
    return requireNonNull(pathParams.get(name), name);
  }

  Form query() {
    if (query == null) {
      query = Form.decode(language, rawQuery);
    }
    return query;
  }

  /** Returns the form that was posted, or an empty one to fill. */
  Form form() {
    if (form == null) {
      form = Form.decode(language, body.toString(UTF_8));
    }
    return form;
  }

  /** Returns the page of a list that the address asks for. */
  Query paging(int rows) {
    return paging(rows, "after");
  }

  /** Each list on a page has a parameter of its own for its cursor. */
  Query paging(int rows, String cursor) {
    return Query.all().withLimit(rows).withAfter(query().optional(cursor));
  }

  int pageNumber() {
    return requireNonNullElse(query().whole("page", 1, Form.COUNT_MAX), 1L).intValue();
  }

  /** Returns who is acting, and the reason that the form gives. */
  Note note() {
    return signed(form().judged("reason", () -> Note.because(form().text("reason")), Note.none()));
  }

  Note signed(Note note) {
    return caller().stamp(note).by(requireNonNull(session).actor());
  }

  /** Runs what a form asks for; if that is refused, shows the form again with what was typed. */
  Reply submit(Function<Form, Reply> action, Function<Form, Template> again) {
    try {
      return action.apply(form());
    } catch (DoorbusterException refusal) {
      form().refuse(refusal, problem(refusal, form().zone()));
    } catch (Form.Mistakes expected) {
      // They are noted in the form.
    }
    return again.apply(form()).render(requireNonNull(form().problem()).status());
  }

  Template view(String template) {
    return new Template(template).with("v", this);
  }

  /** The cause of an outage can name servers, so only an admin is told it. */
  Problem problem(DoorbusterException fault, ZoneId zone) {
    Problem problem = Problem.of(language, fault, zone);
    return problem.status() != 503 || (session != null && admin())
        ? problem
        : new Problem(problem.status(), problem.headline(), null);
  }

  Reply error(Problem problem) {
    return view("error").with("problem", problem).render(problem.status());
  }

  Reply error(RuntimeException failure) {
    if (failure instanceof DoorbusterException refusal) {
      return error(problem(refusal, ZoneOffset.UTC));
    }
    LOG.error("A console page failed", failure);
    return error(500, "error.internal");
  }

  Reply error(int status, String message, Object... values) {
    return error(new Problem(status, t(message, values), null));
  }

  Caller caller() {
    return requireNonNull(session).caller();
  }

  boolean admin() {
    return caller().may(Access.ADMIN);
  }

  boolean adjusts() {
    return caller().may(Access.ADJUST);
  }

  boolean exports() {
    return caller().may(Access.EXPORT);
  }

  /** Tells whether the visitor may cancel, refund, extend and give chances. */
  boolean support() {
    return caller().may(Access.SUPPORT);
  }

  /** Returns the parts of the console that the visitor can open. */
  List<String> sections() {
    if (!caller().seesLedger()) {
      return List.of("campaigns", "users");
    }
    return admin()
        ? List.of("campaigns", "users", "limits", "keys", "system")
        : List.of("campaigns", "users", "limits", "system");
  }

  String csrf() {
    return session == null ? "" : session.csrf();
  }

  /** Returns where to come back to after signing in or choosing a language. */
  String here() {

    if (!hasPage) {
      return Links.local(requireNonNullElse(cameFrom, "/").replaceFirst("^https?://[^/]*", ""));
    }
    return address();
  }

  String address() {
    return rawQuery == null ? path : path + "?" + rawQuery;
  }

  /** Tells whether asking again would start a long job, which only a person should do. */
  boolean isLongJob() {
    return path.matches(".*/(export|export-entries|proof|audit)");
  }

  /** Notes that the address only takes a button's request, and shows nothing of its own. */
  void hasNoPage() {
    hasPage = false;
  }

  /** Returns the report of what the last form did, which no later page repeats. */
  @Nullable String takeReport() {
    reported = !done.isEmpty();
    return language.has("done." + done) ? t("done." + done) : null;
  }

  /** Tells whether the report is of something that fell short of what was asked. */
  boolean reportIsWarning() {
    return done.startsWith("only");
  }

  Reply finish(Reply response) {
    return reported ? response.withCookie(DONE_COOKIE, "", Duration.ZERO) : response;
  }

  /** Returns a message in the reader's language. */
  String t(String key, Object... values) {
    return language.text(key, values);
  }

  /** Returns a message in its words for this kind of campaign: nobody buys or pays for a prize. */
  String t(Campaign campaign, String key, Object... values) {
    String ofKind = key + "." + Formats.word(campaign.settings().kind());
    return t(language.has(ofKind) ? ofKind : key, values);
  }

  /** Returns the message for one of a set of values, such as {@code state.open}. */
  String label(String prefix, Enum<?> value) {
    return t(prefix + "." + Formats.word(value));
  }

  /** Names the first few, and counts the rest. */
  String some(List<String> names) {
    String first = names.stream().limit(NAMES_MAX).collect(Collectors.joining(t("list.comma")));
    return names.size() <= NAMES_MAX ? first : t("list.more", first, names.size() - NAMES_MAX);
  }

  String length(Duration length) {
    return language.length(length);
  }

  /** Writes a measured time in its two largest units, or in tenths of a second. */
  String took(Duration time) {
    if (time.toSeconds() < 60) {
      return t("length.seconds", time.toMillis() / 1000 + "." + time.toMillisPart() / 100);
    }
    if (time.toHours() == 0) {
      return t("length.minutes", time.toMinutes())
          + " "
          + t("length.seconds", time.toSecondsPart());
    }
    return time.toDays() == 0
        ? t("length.hours", time.toHours()) + " " + t("length.minutes", time.toMinutesPart())
        : t("length.days", time.toDays()) + " " + t("length.hours", time.toHoursPart());
  }

  /** Returns the words for a refusal's code, which a newer node may have counted. */
  String outcome(String code) {
    return language.has("outcome." + code) ? t("outcome." + code) : code;
  }

  String rule(Rule rule) {
    DurationUnit unit = DurationUnit.of(rule.window());
    return unit.count(rule.window()) == 1
        ? t("rule.per." + Formats.word(unit), rule.limit())
        : t("rule.summary", rule.limit(), length(rule.window()));
  }

  String ruleInFull(Rule rule) {
    String text = rule(rule) + " · " + label("algorithm", rule.algorithm());
    return rule.burst() == rule.limit()
        ? text
        : text + " · " + t("history.pair", t("rule.burst"), rule.burst());
  }

  /** Returns the options of a filter, which starts with one that keeps everything. */
  Map<String, String> optionsOrAny(String prefix, Enum<?>[] values) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("", t(prefix + ".any")));
    options.putAll(options(prefix, values));
    return options;
  }

  /** Returns the options of a drop-down list. */
  Map<String, String> options(String prefix, Enum<?>[] values) {
    Map<String, String> options = new LinkedHashMap<>();
    for (Enum<?> value : values) {
      options.put(Formats.word(value), label(prefix, value));
    }
    return options;
  }
}
