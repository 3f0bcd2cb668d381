package dev.doorbuster.example.shop;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the shop, with its one sale. */
@SpringBootApplication
@EnableScheduling
public class ShopApplication {
  private static final List<ItemSpec> ITEMS =
      List.of(
          ItemSpec.of("headphones", 3).withName("Studio headphones").withUserLimit(1),
          ItemSpec.of("camera", 1).withName("Instant camera"),
          ItemSpec.of("mug", 20).withName("Enamel mug").withUserLimit(2));

  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  @Bean
  Sale sale(
      Doorbuster doorbuster,
      @Value("${shop.sale}") String id,
      @Value("${shop.hold}") Duration hold) {
    Sale sale = doorbuster.sale(id);
    try {
      // The same request again changes nothing, so every instance can make it at every start.
      doorbuster.create(id, Settings.sale().name("Opening day").hold(hold).build(), ITEMS);
    } catch (DoorbusterException e) {
      if (e.code() != Code.ALREADY_EXISTS) {
        throw e;
      }
    }
    if (!hold.equals(sale.get().settings().hold())) {
      sale.edit(
          settings -> settings.toBuilder().hold(hold).build(),
          Note.because("shop.hold was changed"));
    }
    return sale;
  }
}
