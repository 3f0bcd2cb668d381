package dev.doorbuster.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.EventHandler;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.RecordJson;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Signs a batch and posts it. Only a 2xx answer acknowledges it. No message quotes the secret, or
 * the URL beyond its host, since its path or query may be a secret too.
 */
public final class WebhookSender implements EventHandler {
  /** The subscription whose cursors the ledger keeps, whatever the URL is. */
  public static final String SUBSCRIPTION = "webhook";

  /** Ends a post before the lease under which it began can run out. */
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private static final String SECRET_PREFIX = "whsec_";
  private static final int SECRET_BYTES_MIN = 16;
  private static final int PORT_MAX = 65_535;

  private final URI url;
  private final Webhook signer;
  private final Duration timeout;
  private final HttpClient client;

  WebhookSender(String url, String secret, Duration timeout) {
    this.url = url(url);
    this.signer = signer(secret);
    this.timeout = timeout;
    this.client =
        HttpClient.newBuilder()
            // The offer to upgrade to HTTP/2 makes some plain servers drop the body.
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(timeout)
            .build();
  }

  /** Checks the two flags, and returns null if neither is given. */
  public static @Nullable WebhookSender of(@Nullable String url, @Nullable String secret) {
    if (url == null && secret == null) {
      return null;
    }
    if (url == null || secret == null) {
      throw DoorbusterException.invalid(
          "--webhook-url", "and --webhook-secret go together: give both or neither");
    }
    return new WebhookSender(url, secret, TIMEOUT);
  }

  @Override
  public void handle(List<Event> events)
      throws IOException, InterruptedException, WebhookSigningException {
    byte[] body = RecordJson.events(events);
    // From the content, so that a retry has the same id on any node.
    String id = "msg_" + Json.digest(body);
    long now = Instant.now().getEpochSecond();
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .header("User-Agent", "Doorbuster")
            .header("webhook-id", id)
            .header("webhook-timestamp", Long.toString(now))
            .header("webhook-signature", signer.sign(id, now, new String(body, UTF_8)))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    int status = post(request);
    if (status / 100 != 2) {
      throw failure(
          "answered " + status + (status / 100 == 3 ? ", and no redirect is followed" : ""));
    }
  }

  /** A request's own time-out would end with the headers, and let a body trickle for ever. */
  private int post(HttpRequest request) throws IOException, InterruptedException {
    CompletableFuture<HttpResponse<Void>> answer =
        client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      return answer.get(timeout.toMillis(), MILLISECONDS).statusCode();
    } catch (TimeoutException e) {
      throw failure("did not answer within " + timeout.toMillis() + " ms");
    } catch (ExecutionException e) {
      throw failure("could not be reached (" + e.getCause() + ")");
    } finally {
      answer.cancel(true);
    }
  }

  private IOException failure(String what) {
    IOException failure =
        new IOException("the webhook receiver at " + url.getAuthority() + " " + what);
    // It is logged, and where in this class it was noticed tells an operator nothing.
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }

  private static URI url(String text) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException e) {
      throw DoorbusterException.invalid("--webhook-url", "is not a URL: " + e.getReason());
    }
    if (!"http".equalsIgnoreCase(url.getScheme()) && !"https".equalsIgnoreCase(url.getScheme())) {
      throw DoorbusterException.invalid("--webhook-url", "must start with http:// or https://");
    }
    if (url.getHost() == null || url.getPort() > PORT_MAX) {
      throw DoorbusterException.invalid(
          "--webhook-url",
          "needs a host of letters, digits, dots and hyphens, and a port of at most " + PORT_MAX);
    }
    if (url.getUserInfo() != null) {
      throw DoorbusterException.invalid(
          "--webhook-url", "cannot hold a user or a password: the signature shows who is calling");
    }
    return url;
  }

  private static Webhook signer(String secret) {
    try {
      if (secret.startsWith(SECRET_PREFIX)) {
        byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
        if (key.length >= SECRET_BYTES_MIN) {
          return new Webhook(key);
        }
      }
    } catch (IllegalArgumentException | EmptyWebhookSecretException e) {
      // Not passed on, since it quotes a character of the secret.
    }
    throw DoorbusterException.invalid(
        "--webhook-secret",
        "must be whsec_ and then at least "
            + SECRET_BYTES_MIN
            + " bytes in base64, as from: echo whsec_$(openssl rand -base64 32)");
  }
}
