package dev.doorbuster.testkit;

/** The manuals whose samples must work. */
public enum Manual {
  TODAY("docs/"),

  /** Only the samples of the last release's pages, as {@code scripts/keep-samples} left them. */
  RELEASED("testkit/released-samples/");

  private final String folder;

  Manual(String folder) {
    this.folder = folder;
  }

  public ManualPage page(String name) {
    return ManualPage.read(folder + name);
  }
}
