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
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Signs a batch and posts it. Only a 2xx answer acknowledges it. No message quotes the secret, or
 * the URL beyond its host, since its path or query may be a secret too.
 */
public final class WebhookSender implements EventHandler {
  /** Under the least that common web frameworks take by default. */
  static final int BODY_BYTES_MAX = 100_000;

  /** Ends a post before the lease under which it began can run out. */
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private static final String SECRET_PREFIX = "whsec_";
  private static final int SECRET_BYTES_MIN = 16;
  private static final int SECRETS_MAX = 4;
  private static final int PORT_MAX = 65_535;

  private static final ExecutorService POSTERS =
      Executors.newCachedThreadPool(new DefaultThreadFactory("doorbuster-webhook", true));

  private final URL url;
  private final List<Webhook> signers;
  private final int timeoutMillis;

  /** Errors name the two fields with a prefix. Secrets have commas or spaces between them. */
  WebhookSender(String prefix, String url, String secrets, Duration timeout) {
    this.url = url(prefix + "url", url);
    List<String> each = List.of(secrets.strip().split("[,\\s]+", -1));
    if (each.size() > SECRETS_MAX) {
      throw DoorbusterException.invalid(
          prefix + "secret", "has " + each.size() + " secrets; the most is " + SECRETS_MAX);
    }
    this.signers = each.stream().map(secret -> signer(prefix + "secret", secret)).toList();
    this.timeoutMillis = (int) timeout.toMillis();
  }

  /** Checks the two flags, and returns null if neither is given. */
  static @Nullable WebhookSender of(@Nullable String url, @Nullable String secret) {
    if (url == null && secret == null) {
      return null;
    }
    if (url == null || secret == null) {
      throw DoorbusterException.invalid(
          "--webhook-url", "and --webhook-secret go together: give both or neither");
    }
    return new WebhookSender("--webhook-", url, secret, TIMEOUT);
  }

  /** Returns how the ledger knows this URL. */
  public String receiver() {
    return receiver(url);
  }

  /** Returns the same for any URL, or throws an error that names the field. */
  public static String receiver(String field, String url) {
    return receiver(url(field, url));
  }

  private static String receiver(URL url) {
    String digest = Json.digest(url.toString().getBytes(UTF_8)).substring(0, 12);
    return url.getProtocol() + "://" + url.getAuthority() + " (" + digest + ")";
  }

  @Override
  public void handle(List<Event> events)
      throws IOException, InterruptedException, WebhookSigningException {
    byte[] body = RecordJson.batch(events, null);
    if (body.length > BODY_BYTES_MAX && events.size() > 1) {
      handle(events.subList(0, events.size() / 2));
      handle(events.subList(events.size() / 2, events.size()));
      return;
    }
    // From the content, so that a retry has the same id on any node.
    String id = "msg_" + Json.digest(body);
    long now = Instant.now().getEpochSecond();
    // The JDK's newer client refuses hosts with an underscore, which Compose gives to services.
    HttpURLConnection request = (HttpURLConnection) url.openConnection();
    request.setRequestProperty("Accept", "*/*");
    request.setRequestProperty("Content-Type", "application/json");
    request.setRequestProperty("User-Agent", "Doorbuster");
    request.setRequestProperty("webhook-id", id);
    request.setRequestProperty("webhook-timestamp", Long.toString(now));
    List<String> signatures = new ArrayList<>();
    for (Webhook signer : signers) {
      signatures.add(signer.sign(id, now, new String(body, UTF_8)));
    }
    request.setRequestProperty("webhook-signature", String.join(" ", signatures));
    int status = post(request, body);
    if (status / 100 != 2) {
      throw failure(
          "answered " + status + (status / 100 == 3 ? ", and no redirect is followed" : ""));
    }
  }

  /** On another thread, since the connection's own time-outs would let a body trickle for ever. */
  private int post(HttpURLConnection request, byte[] body)
      throws IOException, InterruptedException {
    Future<Integer> answer = POSTERS.submit(() -> exchange(request, body));
    try {
      return answer.get(timeoutMillis, MILLISECONDS);
    } catch (TimeoutException e) {
      throw failure("did not answer within " + timeoutMillis + " ms");
    } catch (ExecutionException e) {
      throw failure("could not be reached (" + e.getCause() + ")");
    } finally {
      if (answer.cancel(true)) {
        POSTERS.execute(request::disconnect);
      }
    }
  }

  private int exchange(HttpURLConnection request, byte[] body) throws IOException {
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(timeoutMillis);
    request.setReadTimeout(2 * timeoutMillis);
    request.setDoOutput(true);
    try (OutputStream out = request.getOutputStream()) {
      out.write(body);
    }
    int status = request.getResponseCode();
    if (status / 100 != 2) {
      request.disconnect();
      return status;
    }
    try (InputStream in = request.getInputStream()) {
      byte[] ignored = new byte[1024];
      while (in.read(ignored) >= 0) {
        if (Thread.interrupted()) {
          throw new InterruptedIOException();
        }
      }
    }
    return status;
  }

  private IOException failure(String what) {
    IOException failure =
        new IOException("the webhook receiver at " + url.getAuthority() + " " + what);
    // It is logged, and where in this class it was noticed tells an operator nothing.
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }

  private static URL url(String field, String text) {
    if (!text.matches("(?is)https?://.*")) {
      throw DoorbusterException.invalid(field, "must start with http:// or https://");
    }
    URL url;
    try {
      url = new URI(new URI(text).toASCIIString()).toURL();
    } catch (URISyntaxException e) {
      throw DoorbusterException.invalid(field, "is not a URL: " + e.getReason());
    } catch (MalformedURLException e) {
      url = null;
    }
    if (url == null || !url.getHost().matches("[\\w.-]+|\\[.+]") || url.getPort() > PORT_MAX) {
      throw DoorbusterException.invalid(
          field,
          "needs a host of letters, digits, dots, hyphens and underscores, and a port of at most "
              + PORT_MAX);
    }
    if (url.getUserInfo() != null) {
      throw DoorbusterException.invalid(
          field, "cannot hold a user or a password: the signature shows who is calling");
    }
    return url;
  }

  private static Webhook signer(String field, String secret) {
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
        field,
        "must be whsec_ and then at least "
            + SECRET_BYTES_MIN
            + " bytes in base64, as from: echo whsec_$(openssl rand -base64 32)");
  }
}
