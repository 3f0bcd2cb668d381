package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.testkit.Await;
import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Callers that are slow, idle, too many, or do not speak HTTP. */
class ConnectionsTest {
  private static final String HEALTH = "GET /healthz HTTP/1.1\r\nHost: node\r\n\r\n";
  private static final String BODY = "{\"user\":\"u\",\"item\":\"a\"}";

  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final String sale = NODE.admin.campaign("{'items':[{'id':'a','stock':50}]}");

  @Test
  void silentIdleAndSlowConnectionsAreClosed() throws Exception {
    try (LocalNode node = new LocalNode("--idle-timeout", "1s");
        Wire silent = new Wire(node.admin.url());
        Wire idle = new Wire(node.admin.url()).write(HEALTH);
        Wire slowBody =
            new Wire(node.admin.url())
                .write(Wire.head(sale + "/claims", "k", "Content-Length: 99") + "{");
        Wire slowHead = new Wire(node.admin.url()).write("GET /healthz HTTP/1.1\r\nSlow: ")) {
      // A byte now and then must not keep a connection.
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 600; i++) {
                  slowHead.write("x");
                  Await.pause(Duration.ofMillis(100));
                }
              })
          .isInstanceOf(SocketException.class);
      idle.read().is(200);
      slowBody.read().is(408, "timeout");
      assertThat(List.of(silent.closes(), idle.closes(), slowBody.closes())).containsOnly(true);
    }
  }

  @Test
  void aSurplusConnectionIsTold503() throws Exception {
    try (LocalNode node = new LocalNode("--max-connections", "1")) {
      try (Wire first = new Wire(node.admin.url())) {
        first.write(HEALTH).read().is(200);
        try (Wire second = new Wire(node.admin.url())) {
          second.write(HEALTH).read().is(503, "unavailable");
          assertThat(second.closes()).isTrue();
        }
        first.write(HEALTH).read().is(200);
      }
      Await.until(() -> node.admin.get("/healthz").status() == 200);
    }
  }

  @Test
  void whatIsNotHttpGetsAProblem() throws Exception {
    ask("hello\r\n\r\n").is(400, "invalid");
    ask("GET /" + "a".repeat(16 << 10) + " HTTP/1.1\r\n\r\n").is(414, "too_large");
    ask("GET / HTTP/1.1\r\nA: " + "a".repeat(8_300) + "\r\n\r\n").is(431, "too_large");
    ask(Wire.head(sale + "/claims", "k", "Content-Length: many")).is(400, "invalid");
    ask("GET /v1/campaigns/%zz HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer "
            + APP_TOKEN
            + "\r\n\r\n")
        .isInvalid("percent-encoded");
  }

  @Test
  void aChunkedBodyHasTheSameBound() throws Exception {
    String head = Wire.head(sale + "/claims", "k", "Transfer-Encoding: chunked");
    try (Wire wire = new Wire(NODE.admin.url())) {
      wire.write(head + ("800\r\n" + " ".repeat(0x800) + "\r\n").repeat(3) + "0\r\n\r\n");
      wire.read().is(413, "too_large");
      wire.write(head + Integer.toHexString(BODY.length()) + "\r\n" + BODY + "\r\n0\r\n\r\n");
      wire.read().is(201);
    }
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrder() throws Exception {
    try (Wire wire = new Wire(NODE.admin.url())) {
      for (int i = 0; i < 20; i++) {
        wire.write(
            Wire.post(sale + "/claims", "k" + i, BODY) + Wire.post(sale + "/end", "k", "{}"));
      }
      for (int i = 0; i < 20; i++) {
        wire.read().is(201).has("/key", "k" + i);
        wire.read().is(403);
      }
    }
  }

  @Test
  void abandonedUploadsGiveTheirMemoryBack() throws Exception {
    String half =
        Wire.head(sale + "/chances", "k", "Content-Length: 4000000") + " ".repeat(3_000_000);
    for (int i = 0; i < 32; i++) {
      new Wire(NODE.admin.url()).write(half).close();
    }
    Await.until(() -> NODE.admin.patch(sale, " ".repeat(4_000_000) + "{}").status() == 200);
  }

  @Test
  @Tag("slow")
  void aLateImportHasAnUnknownOutcomeButALateDryRunHasNone() throws Exception {
    CompletableFuture<Response> held = new CompletableFuture<>();
    try (LocalNode node = new LocalNode()) {
      node.node.api().upload("/v1/held", Access.APP, 100, call -> held.join());
      try (Wire real = new Wire(node.admin.url()).write(Wire.post("/v1/held", "k", ""));
          Wire dry = new Wire(node.admin.url()).write(Wire.post("/v1/held?dryRun=true", "k", ""))) {
        real.read().is(503, "outcome_unknown");
        dry.read().is(503, "unavailable");
      } finally {
        held.complete(Response.noContent());
      }
    }
  }

  private static Reply ask(String request) throws IOException {
    try (Wire wire = new Wire(NODE.admin.url())) {
      return wire.write(request).read();
    }
  }
}
