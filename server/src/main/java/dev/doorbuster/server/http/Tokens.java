package dev.doorbuster.server.http;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import org.jspecify.annotations.Nullable;

/** The three bearer tokens. Not a record, so that no {@code toString} can put them in a log. */
public final class Tokens {
  private static final String SCHEME = "Bearer ";

  private final String admin;
  private final String app;
  private final String viewer;

  /** Throws {@code invalid} for tokens that could not be sent, or not be told apart. */
  public Tokens(String admin, String app, String viewer) {
    this.admin = checked("--admin-token", admin);
    this.app = checked("--app-token", app);
    this.viewer = checked("--viewer-token", viewer);
    if (admin.equals(app) || admin.equals(viewer) || app.equals(viewer)) {
      throw new DoorbusterException(
          Code.INVALID, "the admin, app and viewer tokens must all differ");
    }
  }

  public String admin() {
    return admin;
  }

  public String app() {
    return app;
  }

  public String viewer() {
    return viewer;
  }

  /** Returns what an {@code Authorization} header entitles to. */
  Access access(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Access.ANYONE;
    }
    if (carries(header, app)) {
      return Access.APP;
    }
    return carries(header, admin)
        ? Access.ADMIN
        : carries(header, viewer) ? Access.VIEWER : Access.ANYONE;
  }

  /** Takes a time that depends only on the length of the guess. */
  private static boolean carries(String header, String token) {
    int length = header.length() - SCHEME.length();
    int difference = length ^ token.length();
    for (int i = 0; i < length; i++) {
      int inToken = ((i - token.length()) >>> 31) * i;
      difference |= header.charAt(SCHEME.length() + i) ^ token.charAt(inToken);
    }
    return difference == 0;
  }

  private static String checked(String flag, String token) {
    if (!token.matches("[!-~]{1,512}")) {
      throw DoorbusterException.invalid(
          flag, "must be 1 to 512 printable ASCII characters, with no space");
    }
    return token;
  }
}
