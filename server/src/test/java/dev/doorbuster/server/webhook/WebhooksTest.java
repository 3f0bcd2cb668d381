package dev.doorbuster.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.Backlog;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import dev.doorbuster.testkit.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest {
  private static final String OTHER_SECRET = "whsec_" + "A".repeat(32);

  @TempDir Path folder;
  @AutoClose final Receiver warehouse = new Receiver();
  @AutoClose final Receiver crm = new Receiver();

  WebhooksTest() throws IOException {}

  @Tag("slow")
  @Test
  void eachGetsWhatItWantsInSmallPostsSignedWithEachSecret() throws IOException {
    Path file =
        write(
            """
            \uFEFF[{'name':'warehouse','url':'%s','secret':['%s','%s'],'types':['claim.*']},
             {'name':'crm','url':'%s','secret':'%3$s,%2$s'}]
            """
                .formatted(warehouse.url(), OTHER_SECRET, Receiver.SECRET, crm.url()));
    try (Node node = start("--webhooks", file.toString())) {
      Doorbuster doorbuster = node.doorbuster();
      warehouse.status = 500;
      doorbuster.create("big", Settings.sale().build(), items(10_000));
      doorbuster.create("trial", Settings.sale().test(true).build(), items(1));
      doorbuster.sale("trial").claim(ClaimRequest.of("ann", "i0", "k"));
      doorbuster.sale("big").claim(ClaimRequest.of("ann", "i0", "k"));
      doorbuster.create("wordy", Settings.sale().build(), List.of());
      doorbuster.sale("wordy").addItems(items(100), Note.because("🎁".repeat(500)));
      Await.until(() -> events(crm).size() == 103);
      warehouse.status = 204;
      Await.until(() -> doorbuster.subscriptions().stream().allMatch(one -> one.events() == 0));

      assertThat(events(warehouse))
          .singleElement()
          .matches(event -> event.path("type").asText().equals("claim.confirmed"));
      assertThat(events(crm))
          .hasSize(103)
          .filteredOn(event -> event.at("/data/itemsLeftOut").asInt() == 10_000)
          .singleElement()
          .matches(event -> event.at("/data/items").isEmpty());
      assertThat(Stream.concat(warehouse.posts.stream(), crm.posts.stream()))
          .allMatch(post -> post.signed() && post.body().getBytes(UTF_8).length <= 100_000);
    }
  }

  @Tag("slow")
  @Test
  void anotherUrlGetsNothingUntilTheReceiverHasMoved() throws IOException {
    try (Node old = start("--webhook-url", warehouse.url(), "--webhook-secret", Receiver.SECRET)) {
      old.doorbuster().create("sale", Settings.sale().build(), List.of());
      Await.until(() -> old.doorbuster().subscriptions().get(0).events() == 0);
    }
    try (Node node = start("--webhook-url", crm.url(), "--webhook-secret", Receiver.SECRET)) {
      node.doorbuster().sale("sale").end(Note.none());
      Backlog backlog = node.doorbuster().subscriptions().get(0);
      assertThat(backlog.attended()).isFalse();
      assertThat(backlog.otherReceiver())
          .isEqualTo(WebhookSender.receiver("to", crm.url()))
          .doesNotContain("private");
      assertThat(crm.posts).isEmpty();

      node.doorbuster().receivers().move("webhook", backlog.otherReceiver());
      Await.until(() -> !crm.posts.isEmpty());
      assertThat(events(crm)).map(event -> event.path("seq").asInt()).containsExactly(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                          | must be a list
          {'name':'a',GOOD}                           | must be a list
          [{'name':'a','secret':whsec_private}]       | is not valid JSON
          [{'name':'a','name':'b',GOOD}]              | has a field twice, at line 1
          ['whsec_private']                           | entry 1: it must be an object
          [{GOOD}]                                    | entry 1: name is missing
          [{'name':'a',GOOD},{'name':'a',GOOD}]       | entry 2: name "a" is used twice
          [{'name':'webhook',GOOD}]                   | entry 1: name "webhook" is used twice
          [{'name':'a','type':['claim.*'],GOOD}]      | entry 1: type
          [{'name':'a','types':[],GOOD}]              | entry 1: types number 0
          [{'name':'a','types':['claim*'],GOOD}]      | is not like claim.confirmed
          [{'name':'a','url':'private','secret':''}]  | entry 1: url must start with http
          [{'name':'a',URL,'secret':[]}]              | entry 1: secret must be whsec_
          [{'name':'a',URL,'secret':['private']}]     | entry 1: secret must be whsec_
          [{'name':'a',URL,'secret':'a,b,c,d,e'}]     | has 5 secrets; the most is 4
          """)
  void aBadFileIsRefusedWithoutQuotingASecret(String text, String problem) throws IOException {
    Path file =
        write(
            text.replace("GOOD", "URL,'secret':'" + Receiver.SECRET + "'")
                .replace("URL", "'url':'" + crm.url() + "'"));
    assertThatThrownBy(() -> Webhooks.of(file, crm.url(), Receiver.SECRET))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageStartingWith("--webhooks ")
        .hasMessageContaining(problem)
        .hasMessageNotContaining("private");
  }

  private Path write(String json) throws IOException {
    return Files.writeString(folder.resolve("webhooks.json"), json.replace('\'', '"'));
  }

  private Node start(String... flags) {
    return Node.start(
        NodeOptions.parse(
            Stream.concat(Stream.of("--port", "0", "--data", folder.toString()), Stream.of(flags))
                .toArray(String[]::new)));
  }

  private static List<ItemSpec> items(int count) {
    return IntStream.range(0, count).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList();
  }

  private static List<JsonNode> events(Receiver receiver) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    for (Receiver.Post post : receiver.posts) {
      if (post.status() < 300) {
        new ObjectMapper().readTree(post.body()).get("events").forEach(events::add);
      }
    }
    return events;
  }
}
