package dev.doorbuster.testkit;

/** A database that is reached through an engine, by a URL that says all. */
final class UrlDatabase extends TestDatabase {
  private final String url;

  UrlDatabase(Database kind, String url) {
    super(kind, 0, "", false, Installation.USER);
    this.url = url;
  }

  @Override
  public String url() {
    return url;
  }
}
