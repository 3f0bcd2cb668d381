package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Room;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Programs;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Photographs the waiting room's page into {@code server/target/screenshots}, and three of those
 * into {@code docs/room.png}. It runs only when named, with {@code -Dtest=RoomScreenshots}.
 */
class RoomScreenshots {
  private static final Room ROOM = Room.perMinute(60).withPage(null, "#e4572e", null);

  private final Path folder = Programs.projectRoot().resolve("server/target/screenshots");

  @AutoClose private final Site site = new Site("--room-port", "0");
  @AutoClose private final Browser browser = new Browser();

  @Test
  void photograph() throws IOException {
    Files.createDirectories(folder);
    browser.resize(390, 700, 1.2);
    open("early", Settings.sale().startsAt(Instant.now().plusSeconds(300)).room(ROOM), 2000, 0);
    open(
        "waiting",
        Settings.sale().room(ROOM.withPage(null, "#e4572e", "One pair each. Sizes 38 to 46.")),
        2000,
        1891);
    open("far", Settings.sale().room(Room.perMinute(6000)), 500, 187_000);
    open("sold_out", Settings.sale().room(ROOM), 0, 30);
    open("ended", Settings.sale().room(ROOM), 1, 0);
    open("admitted", Settings.sale().room(ROOM), 1, 0);
    site.engine.sale("ended").end(Note.none());
    for (String id : List.of("early", "waiting", "far", "sold_out", "ended", "admitted")) {
      for (String language : List.of("en", "zh-CN")) {
        browser.driver.executeCdpCommand(
            "Network.setUserAgentOverride",
            Map.of("userAgent", "Chrome", "acceptLanguage", language));
        browser.driver.get(site.node.roomUrl() + "/rooms/" + id);
        browser.find("main:not([data-state=joining])");
        // As for someone who has waited a while.
        browser.run(
            "arc.style.transition = 'none'; if (room.dataset.position) remembered('first', room.dataset.position * 2.6); settle(false)");
        for (String scheme : List.of("light", "dark")) {
          browser.prefer(scheme);
          Files.write(
              folder.resolve(String.join("-", "room", id, language, scheme) + ".png"),
              browser.photographWindow());
        }
      }
    }
    assertThat(browser.errors()).isEmpty();
    sideBySide("early-en-light", "waiting-en-light", "waiting-zh-CN-dark");
    browser.resize(1360, 900);
    browser.prefer("light");
    browser.driver.executeCdpCommand(
        "Network.setUserAgentOverride", Map.of("userAgent", "Chrome", "acceptLanguage", "en"));
    browser.driver.get(site.node.consoleLink());
    browser.driver.get(site.url + "/console/campaigns/waiting");
    Files.write(folder.resolve("room-console.png"), browser.photographWindow());
  }

  private void open(String id, Settings.Builder settings, long stock, int ahead) {
    site.engine.create(
        id, settings.name("Aurora Runner").build(), List.of(ItemSpec.of("shoe", stock)));
    for (int i = 0; i < ahead; i++) {
      site.engine.room(id).visit(null, null).toCompletableFuture().join();
    }
    Await.until(() -> site.engine.campaign(id).roomStatus().joined() == ahead);
  }

  private void sideBySide(String... names) throws IOException {
    BufferedImage all = new BufferedImage(468 * names.length, 840, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < names.length; i++) {
      all.getGraphics()
          .drawImage(
              ImageIO.read(folder.resolve("room-" + names[i] + ".png").toFile()), 468 * i, 0, null);
    }
    ImageIO.write(all, "png", Programs.projectRoot().resolve("docs/room.png").toFile());
  }
}
