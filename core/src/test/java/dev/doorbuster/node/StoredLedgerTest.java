package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Backlog;
import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.rig.Formats;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an earlier release stored opens whole, and its campaigns go on. */
@Tag("slow")
class StoredLedgerTest {
  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "MYSQL", "POSTGRESQL"})
  void formatOne(Ledger ledger, @TempDir Path files) throws IOException {
    try (Rig rig = new Rig(ledger.fresh())) {
      Formats.fillFormatOne(rig.database());
      Doorbuster node = rig.node(0);

      theSaleGoesOn(node);
      theDrawGoesOn(node.lottery("wheel"), files.resolve("proof"));
      fails(Code.GONE, node.sale("old")::get);
      assertThat(node.subscriptions()).extracting(Backlog::subscription).containsExactly("orders");
      assertThat(node.limits().list())
          .containsExactly(
              Policy.builder("login")
                  .rule(Rule.of(Algorithm.SLIDING_WINDOW, 5, Duration.ofMinutes(1)).named("minute"))
                  .whenRedisDown(WhenRedisDown.ALLOW)
                  .build());
    }
  }

  private static void theSaleGoesOn(Doorbuster node) {
    Settings original =
        Settings.sale()
            .name("618 手机")
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .startsAt(Instant.parse("2026-06-18T12:00:00Z"))
            .endsAt(Instant.parse("2999-01-01T00:00:00Z"))
            .userLimit(3)
            .hold(Duration.ofSeconds(1))
            .rateLimit(Rule.of(Algorithm.TOKEN_BUCKET, 100, Duration.ofSeconds(1)).withBurst(20))
            .stockEdits(StockEdits.PAUSED_ONLY)
            .build();
    Saved<Campaign> again =
        node.create(
            "sale", original, List.of(ItemSpec.of("phone", 10).withName("Phone").withUserLimit(2)));
    assertThat(again.repeated()).isTrue();
    assertThat(again.value().settings()).isEqualTo(original.toBuilder().name("618").build());

    Sale sale = node.sale("sale");
    assertCounts(item(sale, "phone"), 11, 0, 1);
    assertThat(feed(sale))
        .extracting(Event::type)
        .contains(
            "claim.refunded",
            "claim.confirmed_late",
            "item.adjusted",
            "item.edited",
            "campaign.edited");
    assertThat(((LocalCampaign) sale).history(Query.all()).items().get(0).note().reason())
        .isEqualTo("盘点");
    assertThat(sale.adjust(AdjustmentRequest.compareAndSet("phone", 10, 12, "restock")).repeated())
        .isTrue();
    assertThat(repeated(sale.claim(ClaimRequest.of("cy", "phone", "k1"))).id())
        .isEqualTo("9-5858e3d1");
    refused(
        Code.HOLD_EXPIRED,
        sale.claim(
            ClaimRequest.of("鲍勃😀", "phone", "k1").withQuantity(2).withReference("order-17")));
    refused(Code.USER_LIMIT, sale.claim(ClaimRequest.of("cy", "phone", "k2").withQuantity(2)));
    granted(sale.claim(ClaimRequest.of("ann", "phone", "k3").withQuantity(2)));
    assertThat(sale.audit().violations()).isEmpty();
  }

  private static void theDrawGoesOn(Lottery wheel, Path proof) throws IOException {
    assertThat(wheel.draws(Query.all()).items())
        .extracting(Draw::prize)
        .containsExactly("mug", "coupon", null);
    assertThat(drawn(wheel.draw(DrawRequest.of("ann", "k4"))).chancesLeft()).isZero();
    wheel.end(Note.none());
    try (OutputStream out = Files.newOutputStream(proof)) {
      wheel.writeProof(out);
    }
    assertThat(Proof.verify(proof).valid()).isTrue();
  }
}
