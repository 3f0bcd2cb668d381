package dev.doorbuster.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/** A test gets a campaign id of its own on two nodes, and must leave that campaign balanced. */
abstract class Cases {
  static final Note NONE = Note.none();
  static final Duration LONG_HOLD = Duration.ofHours(1);
  static final Duration SHORT_HOLD = Duration.ofMillis(50);
  private static final AtomicInteger IDS = new AtomicInteger();

  final Rig rig;
  final Doorbuster nodeA;
  final Doorbuster nodeB;
  final String id = "c" + IDS.incrementAndGet();

  /** The test's campaign, as a sale, through each node. */
  final Sale a;

  final Sale b;

  private boolean audited;

  Cases(Rig rig) {
    this.rig = rig;
    this.nodeA = rig.node(0);
    this.nodeB = rig.node(1);
    this.a = nodeA.sale(id);
    this.b = nodeB.sale(id);
  }

  @AfterEach
  void theBooksBalance() {
    if (audited) {
      assertThat(b.audit().violations()).isEmpty();
    }
  }

  /** Creates a sale of one item, "phone". */
  void open(long stock) {
    open(Settings.sale(), stock);
  }

  void open(Settings.Builder settings, long stock) {
    open(settings, ItemSpec.of("phone", stock));
  }

  void open(Settings.Builder settings, ItemSpec... items) {
    assertThat(nodeA.create(id, settings.build(), List.of(items)).repeated()).isFalse();
    audited = true;
  }

  /** For the few tests that erase or damage their campaign. */
  void skipAudit() {
    audited = false;
  }

  Sale either(int turn) {
    return turn % 2 == 0 ? a : b;
  }

  static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }

  static ClaimRequest phone(String user, String key) {
    return ClaimRequest.of(user, "phone", key);
  }

  ClaimResult buy(String user) {
    return a.claim(phone(user));
  }

  /** Sets the hold of the claims made from here on. */
  void holdFor(Duration hold) {
    a.edit(settings -> settings.toBuilder().hold(hold).build(), NONE);
  }

  void assertPhones(long available, long held, long sold) {
    Answers.assertCounts(Answers.item(b, "phone"), available, held, sold);
  }

  static List<String> types(CampaignHandle campaign) {
    return Answers.feed(campaign).stream().map(Event::type).toList();
  }
}
