package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Note;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Subscription;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import java.net.URI;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * One suite, against the library and against the Java client; and what only the client can meet.
 */
class BehaviourTest {
  private static final LocalNode NODE = new LocalNode();
  private static final DoorbusterClient CLIENT = to(NODE.node.url()).build();

  @AfterAll
  static void stop() {
    CLIENT.close();
    NODE.close();
  }

  private static DoorbusterClient.Builder to(String url) {
    return DoorbusterClient.builder().urls(List.of(url)).key(NodeProcess.ADMIN_TOKEN);
  }

  @Nested
  class Embedded extends BehaviourCases {
    Embedded() {
      super(NODE, NODE.node.doorbuster(), CLIENT);
    }
  }

  @Nested
  class Remote extends BehaviourCases {
    Remote() {
      super(NODE, CLIENT, NODE.node.doorbuster());
    }
  }

  @Test
  void settingsCodesAndEventsOfALaterReleaseDoNoHarm() throws Exception {
    try (Relay later =
        new Relay(
            NODE.node.url(),
            json ->
                json.replace("{", "{\"novel\":[1],")
                    .replace("sold_out", "out_of_luck")
                    .replace("campaign.created", "item.dreamt")
                    .replace("campaign.edited", "moon.rose"))) {
      DoorbusterClient client = to(later.url()).build();
      client.create("later", Settings.sale().build(), List.of(ItemSpec.of("a", 0)));
      Sale sale = client.sale("later");

      assertThat(sale.edit(it -> it.toBuilder().name("n").build(), Note.none()).settings().name())
          .isEqualTo("n");
      Refused refused = (Refused) sale.claim(ClaimRequest.of("ann", "a", "k"));
      assertThat(refused.code()).isEqualTo(Code.OTHER);
      assertThat(refused.detail()).startsWith("out_of_luck: ");
      assertThat(sale.events(0, 9)).map(Event::data).hasSize(2).allMatch(Map.class::isInstance);
    }
  }

  @Test
  void anEditWhoseAnswerWasLostIsNotMadeTwice() {
    CLIENT.create("edit", Settings.sale().userLimit(1).build(), List.of());
    try (FaultProxy link = FaultProxy.start(URI.create(NODE.node.url()).getPort())) {
      Sale sale = to("http://127.0.0.1:" + link.port()).build().sale("edit");
      var edit =
          CompletableFuture.runAsync(
              () ->
                  sale.edit(
                      it -> {
                        link.dropReplies();
                        return it.toBuilder().userLimit(it.userLimit() + 1).build();
                      },
                      Note.none()));
      Await.until(() -> CLIENT.sale("edit").get().revision() == 2);
      link.heal();

      assertThatThrownBy(edit::join)
          .cause()
          .hasFieldOrPropertyWithValue("code", Code.OUTCOME_UNKNOWN);
      assertThat(CLIENT.sale("edit").get().settings().userLimit()).isEqualTo(2);
    }
  }

  @Test
  @Tag("slow")
  void theManualsSampleBuys() throws Exception {
    CLIENT.create("launch", Settings.sale().build(), List.of(ItemSpec.of("black", 1)));
    String program =
        """
        import dev.doorbuster.*;
        import dev.doorbuster.client.*;
        import java.util.*;
        public class Page {
          public static void run(List<String> urls, String key, List<Object> out) { %s }
        }
        """
            .formatted(ManualPage.read("docs/clients.md").blocks("java").get(0))
            .replace("System.out.println", "out.add");
    List<Object> printed = new ArrayList<>();
    try (URLClassLoader sample = ManualPage.compile(List.of(program))) {
      sample
          .loadClass("Page")
          .getMethod("run", List.class, String.class, List.class)
          .invoke(null, List.of(NODE.node.url()), NodeProcess.APP_TOKEN, printed);
    }
    assertThat(printed).containsExactly("granted", "ana");
  }

  @Test
  void aNodesSubscriptionMovesToAClientAndKeepsItsPlace() {
    CLIENT.create("moved", Settings.sale().build(), List.of());
    EventFilter filter = EventFilter.all().withCampaigns(List.of("moved"));
    List<Event> heard = new CopyOnWriteArrayList<>();
    try (Subscription embedded = NODE.node.doorbuster().subscribe("mover", filter, heard::addAll)) {
      NODE.advance(Duration.ZERO);
    }
    assertThatThrownBy(() -> CLIENT.subscribe("mover", filter, heard::addAll))
        .hasFieldOrPropertyWithValue("code", Code.ALREADY_EXISTS);

    CLIENT.moveSubscription("mover", "pull", Note.none());
    CLIENT.sale("moved").pause(Note.none());
    try (Subscription remote = CLIENT.subscribe("mover", filter, heard::addAll)) {
      Await.until(() -> heard.size() > 1);
    }
    assertThat(heard).map(Event::type).containsExactly("campaign.created", "campaign.paused");
    CLIENT.removeSubscription("mover");
  }

  @Test
  void theLedgersStatusIsTheNodes() {
    CLIENT.giveUp(Note.none());
    LedgerStatus own = NODE.node.doorbuster().status();
    LedgerStatus remote = CLIENT.status();
    assertThat(remote.ledger()).isEqualTo(LedgerStatus.Ledger.SELLING);
    assertThat(remote.synchronous()).isEqualTo(own.synchronous());
    assertThat(remote.nodes())
        .map(LedgerStatus.Node::name)
        .containsExactly(own.nodes().get(0).name());
  }

  @Test
  void aWrongKeyOrAddressIsNamed() {
    String dead = "http://127.0.0.1:" + Ports.free();
    DoorbusterClient lost = to(dead).deadline(Duration.ofSeconds(1)).build();
    assertThatThrownBy(() -> lost.sale("a").claim(ClaimRequest.of("ann", "a", "k")))
        .hasFieldOrPropertyWithValue("code", Code.UNAVAILABLE)
        .hasMessageContaining(dead);
    assertThat(lost.readiness()).isEqualTo(Map.of(dead, false));
    assertThatThrownBy(() -> to(NODE.node.url()).key("wrong").build().limits().list())
        .hasFieldOrPropertyWithValue("code", Code.UNAUTHORIZED);
    assertThatThrownBy(() -> to("http://me:secret@host"))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> CLIENT.limits().limiter("p").reset(".."))
        .hasFieldOrPropertyWithValue("code", Code.INVALID);
  }
}
