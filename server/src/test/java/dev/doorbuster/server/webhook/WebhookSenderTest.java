package dev.doorbuster.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookSenderTest {
  private static List<Event> events;
  private Receiver receiver;
  private WebhookSender sender;

  @BeforeAll
  static void makeEvents() {
    try (TestDatabase database = Database.SQLITE.fresh();
        Doorbuster node = Doorbuster.builder().ledger(database.dataSource()).build()) {
      node.create("6.18", Settings.sale().build(), List.of(ItemSpec.of("phone", 1)));
      node.sale("6.18").claim(ClaimRequest.of("张伟 🎁", "phone", "k"));
      events = node.sale("6.18").events(0, 10);
    }
  }

  @BeforeEach
  void listen() throws IOException {
    receiver = new Receiver();
    sender = WebhookSender.of(receiver.url(), Receiver.SECRET);
  }

  @AfterEach
  void stop() {
    receiver.close();
  }

  @Test
  void aPostIsSignedAndOnlyTheSameBatchHasTheSameId() throws Exception {
    long before = Instant.now().getEpochSecond();
    sender.handle(events);
    WebhookSender.of(receiver.url(), Receiver.SECRET).handle(events);
    sender.handle(events.subList(0, 1));

    assertThat(receiver.posts).hasSize(3).allMatch(Receiver.Post::signed);
    Receiver.Post first = receiver.posts.get(0);
    assertThat(first.body()).startsWith("{\"events\":[").contains("张伟");
    assertThat(first.timestamp()).isBetween(before, Instant.now().getEpochSecond());
    assertThat(first.id())
        .matches("msg_[0-9a-f]{32}")
        .isEqualTo(receiver.posts.get(1).id())
        .isNotEqualTo(receiver.posts.get(2).id());
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307, 400, 410, 429, 500})
  void anyAnswerBut2xxFailsTheBatch(int status) {
    receiver.status = status;
    assertThatIOException()
        .isThrownBy(() -> sender.handle(events))
        .withMessageContaining("answered " + status)
        .withMessageNotContaining("private");
    assertThat(receiver.posts).hasSize(1);
  }

  @Test
  void anAnswerThatNeverEndsFailsTheBatch() {
    receiver.status = Receiver.STALL;
    WebhookSender hasty =
        new WebhookSender("", receiver.url(), Receiver.SECRET, Duration.ofMillis(500));
    assertThatIOException()
        .isThrownBy(() -> hasty.handle(events))
        .withMessageContaining("did not answer within 500 ms");
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1/private, must start with http",
    "ftp://127.0.0.1/private, must start with http",
    "http://127.0.0.1/a private, is not a URL",
    "http:///private, needs a host",
    "http://127.0.0.1:65536/private, needs a host",
    "http://shop:private@127.0.0.1/, cannot hold a user",
    ", and --webhook-secret go together"
  })
  void aBadUrlIsRefusedWithoutBeingQuoted(String url, String problem) {
    assertThatThrownBy(() -> WebhookSender.of(url, Receiver.SECRET))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageStartingWith("--webhook-url " + problem)
        .hasMessageNotContaining("private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "whsec_", "whsec_private0", "whsec_private!private!private!", "private"})
  void aBadSecretIsRefusedWithoutBeingQuoted(String secret) {
    assertThatThrownBy(() -> WebhookSender.of(receiver.url(), secret))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageStartingWith("--webhook-secret must be whsec_")
        .hasMessageNotContaining("private");
  }
}
