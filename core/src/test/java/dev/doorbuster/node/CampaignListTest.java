package dev.doorbuster.node;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.rig.Answers.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class CampaignListTest {
  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void everySizeOfPageGivesTheSameList(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      rig.sale("a", Settings.sale(), 1).end(Note.none());
      rig.sale("b", Settings.sale(), 2);
      rig.sale("c", Settings.sale(), 3).end(Note.none());
      rig.sale("d", Settings.sale(), 4).pause(Note.none());
      rig.sale("e", Settings.sale().startsAt(Instant.parse("2999-01-01T00:00:00Z")), 5);
      rig.sale("f", Settings.sale(), 6);
      Doorbuster node = rig.node(0);
      for (int size = 1; size <= 7; size++) {
        Query all = Query.all().withLimit(size);
        assertThat(list(node, all)).isEqualTo("a1 b2 c3 d4 e5 f6");
        assertThat(list(node, all.withLiveFirst(true))).isEqualTo("b2 d4 f6 e5 a1 c3");
        assertThat(list(node, all.withCampaignState(CampaignState.OPEN))).isEqualTo("b2 f6");
        assertThat(list(node, all.withCampaignState(CampaignState.SCHEDULED))).isEqualTo("e5");
        assertThat(list(node, all.withLiveFirst(true).withCampaignState(CampaignState.ENDED)))
            .isEqualTo("a1 c3");
        assertThat(list(node, all.withLiveFirst(true).withCampaigns(List.of("a", "f", "none"))))
            .isEqualTo("f6 a1");
        assertThat(list(node, all.withCampaigns(List.of()))).isEmpty();
      }
      fails(INVALID, () -> node.campaigns(Query.all().withAfter("~")));
      fails(INVALID, () -> Query.all().withCampaigns(List.of("a b")));
    }
  }

  @Test
  void aPageCostsNoQueryForEachCampaign() {
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      for (int i = 0; i < 30; i++) {
        rig.sale("c" + i, Settings.sale(), 1);
      }
      List<String> statements = new CopyOnWriteArrayList<>();
      Doorbuster node =
          rig.start(
              rig.builder().ledger(Tap.recording(statements).on(rig.database().dataSource())));
      assertThat(node.campaigns(Query.all()).items()).hasSize(30);
      assertThat(statements).filteredOn(sql -> sql.contains("doorbuster_item")).hasSize(2);
    }
  }

  /** Returns each campaign's id and stock, over all pages. */
  private static String list(Doorbuster node, Query query) {
    List<String> all = new ArrayList<>();
    String after = null;
    do {
      Page<Campaign> page = node.campaigns(query.withAfter(after));
      assertThat(page.items()).hasSizeLessThanOrEqualTo(query.limit());
      page.items().forEach(one -> all.add(one.id() + one.items().get(0).stock()));
      after = page.next();
    } while (after != null);
    return String.join(" ", all);
  }
}
