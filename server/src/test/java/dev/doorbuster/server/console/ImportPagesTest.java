package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.server.console.Visitor.Answer;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportPagesTest {
  private static Site site;

  @BeforeAll
  static void start() {
    site = new Site();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  private static Visitor uploader(String language) {
    Visitor visitor = site.signIn(Site.ADMIN);
    visitor.headers.put("X-CSRF-Token", visitor.csrf());
    visitor.headers.put("Accept-Language", language);
    return visitor;
  }

  /** Returns what the page's script sends, after the first choice of each unanswered question. */
  private static String controls(Answer page) {
    return page.html().select("#choices select").stream()
        .map(
            select -> {
              String chosen = select.select("[selected]").val();
              boolean open = chosen.isEmpty() && select.closest(".asked") != null;
              String value = open ? select.select("option").get(1).val() : chosen;
              return select.attr("name") + "=" + URLEncoder.encode(value, UTF_8);
            })
        .collect(Collectors.joining("&", "?", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"en", "zh"})
  void everyQuestionIsAControlOnOneScreen(String language) {
    Sale sale = site.sale("orders-" + language, Settings.sale());
    Visitor visitor = uploader(language);
    String path = Links.campaign(sale.id()) + "/import-claims";
    String file =
        """
        order,user,sku,Stück,status,Created (UTC)
        1,ana,a,1,bezahlt,1/2/2026
        1,ana,a,2,,1/2/2026
        2,bo,a,4,cancelled,1/2/2026
        Summe,,,7,,
        """;
    Answer asked = visitor.post(path + "?commit", file);
    assertThat(asked.html().select(".asked select").eachAttr("name"))
        .containsExactly("quantityColumn", "refundedColumn", "timeZone", "states.2", "dateOrder");
    assertThat(asked.text("#field-quantityColumn [selected]")).isEqualTo("Stück");
    assertThat(asked.text("#preview"))
        .contains("bezahlt")
        .doesNotContainPattern("[a-z]Column|dateOrder");
    assertThat(asked.html().select("#commit")).isEmpty();

    String answers = controls(asked).replace("refundedColumn=order", "refundedColumn=none");
    Answer preview = visitor.post(path + answers, file);
    assertThat(controls(preview)).contains("=bezahlt%3Dconfirmed", "dateOrder=dmy");
    assertThat(preview.html().select("table ~ * #commit")).hasSize(1);
    assertThat(preview.html().select("tr.muted .n").eachText()).containsExactly("3", "5");
    assertThat(sale.get().items().get(0).sold()).isZero();

    visitor.post(path + controls(preview) + "&commit", file).follow();
    assertThat(sale.get().items().get(0).sold()).isEqualTo(3);
    assertThat(visitor.post(path + answers, file).html().select("td.links .open, #commit"))
        .isEmpty();
  }

  @Test
  void aBareNumberIsNeverOddsUnderALabelThatSaysPercent() {
    site.engine.create("wheel", Settings.draw().build(), List.of());
    Visitor visitor = uploader("en");
    String path = "/console/campaigns/wheel/import";
    Answer page = visitor.post(path, "id,stock,odds\nmug,5,0.5\n");
    assertThat(page.text("#choices label")).contains("Odds").doesNotContain("%");
    assertThat(page.text("#field-probabilityUnit [selected]")).contains("0.5 means 50%");
    assertThat(
            visitor.post(path + "?probabilityUnit=0.01", "id,stock,odds\nmug,5,0.5\n").text("td"))
        .contains("0.5%");
    assertThat(visitor.post(path, "id,stock,odds\nmug,5,5\n").text(".problem li"))
        .startsWith("row 2: Odds: \"5\" is more than 1");
  }
}
