package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Chromium;
import dev.doorbuster.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, headless, able to reach this machine and nothing else. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;
  private final Path downloads = Scratch.folder("downloads");

  Browser() {
    ChromeOptions options = new ChromeOptions().setBinary(Chromium.browser());
    options.addArguments(Chromium.arguments());
    options.addArguments("--hide-scrollbars", "--accept-lang=en");
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(Chromium.driver()).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  void resize(int width, int height) {
    resize(width, height, 1);
  }

  void resize(int width, int height, double scale) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", scale, "mobile", false));
  }

  void prefer(String colourScheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void type(String field, String text) {
    WebElement input = driver.findElement(By.name(field));
    input.clear();
    input.sendKeys(text);
  }

  /** Clicks something that leads to another page, and waits for that page. */
  void go(String selector) {
    leave(() -> find(selector).click());
  }

  void leave(Runnable action) {
    run("window.left = true");
    action.run();
    Await.until(
        "the next page",
        () -> (Boolean) run("return !window.left && document.readyState == 'complete'"));
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Waits, without reloading, until an element holds the text. */
  void sees(String selector, String text) {
    Await.until(
        selector + " to show " + text,
        () -> {
          assertThat(text(selector)).contains(text);
          return true;
        });
  }

  /** Waits, without reloading, until an element holds the text and no more. */
  void reads(String selector, String text) {
    Await.until(
        selector + " to read " + text,
        () -> {
          assertThat(text(selector)).isEqualTo(text);
          return true;
        });
  }

  String text(String selector) {
    return (String) run("return document.querySelector(arguments[0])?.innerText.trim()", selector);
  }

  Path download(String selector, String name) {
    find(selector).click();
    Path file = downloads.resolve(name);
    // Chromium may reserve the name with an empty file before it moves the download there.
    Await.until(name, () -> Files.size(file) > 0);
    return file;
  }

  byte[] photographWindow() {
    return driver.getScreenshotAs(OutputType.BYTES);
  }

  /** Returns a PNG of the whole page, however far it scrolls. */
  byte[] photographPage() {
    int width = measure("innerWidth");
    int height = measure("innerHeight");
    resize(width, measure("document.documentElement.scrollHeight"));
    byte[] picture = photographWindow();
    resize(width, height);
    return picture;
  }

  private int measure(String expression) {
    return ((Number) run("return " + expression)).intValue();
  }

  /** Returns script errors and breaches of the content security policy since the last call. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("the server responded with a status of 4"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
