package dev.doorbuster.example.shop;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The shop's page, in a headless Chromium that can reach only loopback. */
final class ShopPage implements AutoCloseable {
  private final ChromeDriver driver;

  ShopPage() {
    Path programs = Programs.find("chromium");
    ChromeOptions options = new ChromeOptions().setBinary(programs.resolve("chromium").toFile());
    options.addArguments(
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
        "--user-data-dir=" + Scratch.folder("chromium"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root without it.
    }
    // Naming the driver keeps Selenium from downloading one.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(programs.resolve("chromedriver").toFile())
                .build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  void open(String url) {
    driver.get(url);
  }

  void click(String selector) {
    driver.findElement(By.cssSelector(selector)).click();
  }

  void awaitText(String selector, String text) {
    Await.until(
        selector + " to say " + text,
        () -> driver.findElement(By.cssSelector(selector)).getText().contains(text));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
