package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.EventFilter;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Receivers;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.server.console.Visitor.Answer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The pages for the systems around a sale: their keys, their stock figures and their events. */
class OtherSystemsTest {
  @AutoClose private static final Site SITE = new Site();

  private final Visitor admin = SITE.signIn(Site.ADMIN);

  @Test
  void aWarehousePreviewsAndSendsItsFigures() {
    Answer issued = admin.get("/console/new-key").submit("name", "wms", "can.adjust", "true");
    assertThat(admin.get("/console/keys").text("#key-wms")).contains("+ Adjust stock");
    assertThat(admin.get("/console/log").text("main")).contains("Can also: Adjust stock");
    Visitor warehouse = SITE.signIn(issued.text("#secret"));
    warehouse.headers.put("X-CSRF-Token", warehouse.csrf());
    List<ItemSpec> items = Stream.of("a", "b", "c", "d").map(id -> ItemSpec.of(id, 10)).toList();
    SITE.engine.create("shoes", Settings.sale().build(), items);
    Sale sale = SITE.engine.sale("shoes");
    sale.claim(ClaimRequest.of("ann", "b", "k").withQuantity(4));
    assertThat(
            warehouse.get("/console/campaigns/shoes").html().select("#import-stock, #end, #export"))
        .map(link -> link.id())
        .containsExactly("import-stock");

    String path = "/console/campaigns/shoes/import-stock";
    String file = "SKU;Name;Bestand\na;A;25\nb;B;1\nc;C;10\nelsewhere;E;-3\n";
    Answer preview = warehouse.post(path, file);
    assertThat(preview.html().select(".stock-change").eachText())
        .containsExactly("10 → 4", "10 → 25");
    assertThat(preview.text("#preview"))
        .contains("Short by 3", "Already right: 1", "left out: elsewhere");
    assertThat(warehouse.post(commit(path, preview), file).text(".problem"))
        .containsIgnoringCase("reason");

    sale.adjust(AdjustmentRequest.delta("a", 1, "k"));
    Answer again = warehouse.post(commit(path, preview) + "&reason=count", file);
    assertThat(again.status()).isEqualTo(409);
    assertThat(again.text(".stock-change")).contains("11 → 25");
    assertThat(warehouse.post(commit(path, again) + "&reason=count", file).follow().text("main"))
        .contains("some cuts stopped");
    assertThat(sale.get().items()).map(Item::stock).containsExactly(25L, 4L, 10L, 10L);
    assertThat(
            warehouse.post(path, "sku,stock\na,1\na,2\n,5\nb,many\n").html().select(".problem li"))
        .hasSize(3);
  }

  @Test
  void aFileCanChangeMoreItemsThanOneCommitTakes() {
    List<String> ids = IntStream.range(0, 1_002).mapToObj(i -> "i" + i).toList();
    SITE.engine.create(
        "wide", Settings.sale().build(), ids.stream().map(id -> ItemSpec.of(id, 1)).toList());
    admin.headers.put("X-CSRF-Token", admin.csrf());
    String path = "/console/campaigns/wide/import-stock";
    String file = "id,stock\n" + String.join(",2\n", ids) + ",2";
    admin.post(commit(path, admin.post(path, file)) + "&reason=count", file).follow();
    assertThat(SITE.engine.sale("wide").get().items()).map(Item::stock).containsOnly(2L);
  }

  private static String commit(String path, Answer preview) {
    return path + "?commit&seen=" + preview.html().expectFirst("#choices [name=seen]").val();
  }

  @Test
  void aTestCampaignIsMarkedAndStaysOneThroughAnEdit() {
    admin.get("/console/new").submit("id", "trial", "timeZone", "UTC", "test", "true").follow();
    Answer edited = admin.get("/console/campaigns/trial/settings").submit("name", "Trial").follow();
    assertThat(edited.text("h1, #test")).isEqualTo("Trial Test");
    assertThat(SITE.engine.sale("trial").get().settings().test()).isTrue();
  }

  @Test
  void anAdminSaysThatAReceiverHasMoved() {
    Receivers receivers = SITE.engine.receivers();
    EventFilter filter = EventFilter.all().withTypes(List.of("claim.*"));
    receivers.push("wms", filter, "http://old (1)", events -> {}).close();
    try (var unused = receivers.push("wms", filter, "http://new (2)", events -> {})) {
      Answer system = admin.get("/console/system");
      assertThat(system.text("#delivery"))
          .contains("http://old (1)", "claim.*", "http://new (2) instead");
      Answer moved = admin.get(system.html().expectFirst(".move").attr("href")).submit().follow();
      assertThat(moved.text("#delivery")).contains("http://new (2)").doesNotContain("http://old");
      assertThat(admin.get("/console/log").text("main")).contains("Subscription moved");
    }
  }
}
