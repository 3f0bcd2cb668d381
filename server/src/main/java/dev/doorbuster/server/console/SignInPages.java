package dev.doorbuster.server.console;

import dev.doorbuster.Note;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Guesses;
import java.time.Duration;

/** Signing in and out, and choosing a language and a theme. */
final class SignInPages {
  static final String PATH = "/console/sign-in";
  private static final int SIGN_IN_BYTES_MAX = 16 * 1024;
  private static final Duration PREFERENCE_LIFETIME = Duration.ofDays(365);

  private final Sessions sessions;

  SignInPages(Sessions sessions) {
    this.sessions = sessions;
  }

  void addTo(PageRouter pages) {
    pages.get(PATH, Access.ANYONE, this::show);
    pages.post(PATH, Access.ANYONE, SIGN_IN_BYTES_MAX, this::signIn);
    // An old tab has an old secret, and must still sign out. Other sites are refused as ever.
    pages.post("/console/sign-out", Access.ANYONE, SIGN_IN_BYTES_MAX, this::signOut);
    pages.get("/console/preferences", Access.ANYONE, SignInPages::prefer);
  }

  private Reply show(Visit visit) {
    String code = visit.query().optional("code");
    Form form = visit.form().set("next", visit.query().text("next"));
    if (code == null) {
      return page(visit).render();
    }
    String cookie = sessions.redeem(code);
    if (cookie != null) {
      return Reply.redirect("/").withCookie(Sessions.COOKIE, cookie, Sessions.LIFETIME);
    }
    if (visit.session != null) {
      return Reply.redirect("/");
    }
    form.fail("token", "signIn.linkUsed");
    return page(visit).render(401);
  }

  private Reply signIn(Visit visit) {
    Form form = visit.form();
    String actor =
        form.judged("actor", () -> Note.none().by(form.optional("actor")), Note.none()).actor();
    if (form.error("actor") != null) {
      return page(visit).render(400);
    }
    String cookie = sessions.signIn(form.text("token"), actor);
    if (!sessions.callers.allowSignIn(visit.remoteAddress, form.text("token"), cookie != null)) {
      form.fail("token", "signIn.tooMany");
      return page(visit)
          .render(429)
          .withHeader("Retry-After", Long.toString(Guesses.WINDOW.toSeconds()));
    }
    if (cookie == null) {
      form.fail("token", "signIn.wrong");
      return page(visit).render(401);
    }
    return Reply.redirect(Links.local(form.text("next")))
        .withCookie(Sessions.COOKIE, cookie, Sessions.LIFETIME);
  }

  private static Template page(Visit visit) {
    visit.form().set("token", "");
    return visit.view("signIn");
  }

  private Reply signOut(Visit visit) {
    if (visit.session != null) {
      sessions.signOut(visit.session);
    }
    return Reply.redirect(PATH).withCookie(Sessions.COOKIE, "", Duration.ZERO);
  }

  private static Reply prefer(Visit visit) {
    Form query = visit.query();
    Reply back = Reply.redirect(Links.local(query.text("next")));
    if (query.has("language")) {
      String tag = Language.of(query.text("language")).tag;
      return back.withCookie(Visit.LANGUAGE_COOKIE, tag, PREFERENCE_LIFETIME);
    }
    String theme = query.text("theme");
    return theme.equals("light") || theme.equals("dark")
        ? back.withCookie(Visit.THEME_COOKIE, theme, PREFERENCE_LIFETIME)
        : back.withCookie(Visit.THEME_COOKIE, "", Duration.ZERO);
  }
}
