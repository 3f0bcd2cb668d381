package dev.doorbuster.server.http;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;

/** The three bearer tokens. Not a record, so that no {@code toString} can put them in a log. */
public final class Tokens {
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

  private static String checked(String flag, String token) {
    if (!token.matches("[!-~]{1,512}")) {
      throw DoorbusterException.invalid(
          flag, "must be 1 to 512 printable ASCII characters, with no space");
    }
    return token;
  }
}
