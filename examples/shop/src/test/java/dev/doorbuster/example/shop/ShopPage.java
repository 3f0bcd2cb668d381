package dev.doorbuster.example.shop;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Chromium;
import java.time.Duration;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The shop's page, in a headless Chromium that can reach only loopback. */
final class ShopPage implements AutoCloseable {
  private final ChromeDriver driver;

  ShopPage() {
    ChromeOptions options = new ChromeOptions().setBinary(Chromium.browser());
    options.addArguments(Chromium.arguments());
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(Chromium.driver()).build(),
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
