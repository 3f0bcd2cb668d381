package dev.doorbuster.example.shop;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Room;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the shop, with its one sale. */
@SpringBootApplication
@EnableScheduling
public class ShopApplication {
  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  @Bean
  Sale sale(
      Doorbuster doorbuster,
      @Value("${shop.sale}") String id,
      @Value("${shop.hold}") Duration hold,
      @Value("${shop.room-per-minute}") long perMinute) {
    Sale sale = doorbuster.sale(id);
    try {
      // The same request again changes nothing, so every instance can make it at every start.
      doorbuster.create(id, Settings.sale().name("Opening day").hold(hold).build(), Catalog.ITEMS);
    } catch (DoorbusterException e) {
      if (e.code() != Code.ALREADY_EXISTS) {
        throw e;
      }
    }
    Room room = perMinute == 0 ? null : Room.perMinute(perMinute);
    // An edit that changes nothing writes nothing.
    sale.edit(
        settings -> settings.toBuilder().hold(hold).room(room).build(),
        Note.because("the shop's properties were changed"));
    return sale;
  }
}
