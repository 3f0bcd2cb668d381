package dev.doorbuster.testkit;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** How to start the system's Chromium: headless, and able to reach only loopback. */
public final class Chromium {
  private Chromium() {}

  public static File browser() {
    return Programs.find("chromium").resolve("chromium").toFile();
  }

  /** Naming the driver keeps Selenium from downloading one. */
  public static File driver() {
    return Programs.find("chromium").resolve("chromedriver").toFile();
  }

  /** Returns the arguments for one browser, with a profile of its own. */
  public static List<String> arguments() {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-first-run",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + Scratch.folder("chromium")));
    if ("root".equals(System.getProperty("user.name"))) {
      arguments.add("--no-sandbox"); // Chromium will not start as root without it.
    }
    return arguments;
  }
}
