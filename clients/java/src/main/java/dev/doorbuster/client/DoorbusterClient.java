package dev.doorbuster.client;

import static dev.doorbuster.internal.json.JsonInput.required;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.Backlog;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.EventFilter;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.Subscription;
import dev.doorbuster.UserRecords;
import dev.doorbuster.access.Keys;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.limit.Policies;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A ledger, as reached through its servers. Make one and share it: it is thread-safe, and remembers
 * failed nodes and lost answers.
 *
 * <p>A call is repeated, on one node after another, until it is decided. At its deadline it throws
 * {@code outcome_unknown} if a try may have been committed, and else {@code unavailable}.
 */
public final class DoorbusterClient implements DoorbusterApi {
  private final Nodes nodes;
  private final Transport transport;
  private final Map<String, PulledSubscription> subscriptions = new ConcurrentHashMap<>();

  private DoorbusterClient(Nodes nodes, Transport transport) {
    this.nodes = nodes;
    this.transport = transport;
  }

  /** Starts describing a client. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public Saved<Campaign> create(String id, Settings settings, List<ItemSpec> items, Note note) {
    return new RemoteCampaign(transport, id).create(settings, items, note);
  }

  @Override
  public CampaignHandle campaign(String id) {
    return new RemoteCampaign(transport, id);
  }

  @Override
  public Sale sale(String id) {
    return new RemoteSale(transport, id);
  }

  @Override
  public Lottery lottery(String id) {
    return new RemoteLottery(transport, id);
  }

  @Override
  public Page<Campaign> campaigns(Query query) {
    JsonInput json = transport.read(Call.get("/v1/campaigns").page(query, Campaign.class));
    return Records.page(rows(Campaign.class, json, "campaigns", query, Campaign::id), json);
  }

  @Override
  public UserRecords user(String user, Query query) {
    String path = "/v1/users" + Call.part("user", Inputs.text("user", user));
    JsonInput json = transport.read(Call.get(path).page(query, UserRecords.class));
    return Records.read(
        UserRecords.class,
        json,
        Map.of(
            "claims",
            rows(Claim.class, json, "claims", query, Claim::campaign),
            "draws",
            rows(Draw.class, json, "draws", query, Draw::campaign),
            "entries",
            rows(Entry.class, json, "entries", query, Entry::campaign),
            "onlyChancesIn",
            json.texts("onlyChancesIn").stream()
                .filter(id -> query.campaigns() == null || query.campaigns().contains(id))
                .toList()));
  }

  /** Keeps the rows of the query's campaigns. A page may be short, so that can be done here. */
  private static <T> List<T> rows(
      Class<T> type, JsonInput json, String name, Query query, Function<T, String> campaign) {
    Set<String> wanted = query.campaigns();
    return Records.list(type, json, name).stream()
        .filter(row -> wanted == null || wanted.contains(campaign.apply(row)))
        .toList();
  }

  @Override
  public Policies limits() {
    return new RemotePolicies(transport);
  }

  @Override
  public Keys keys() {
    return new RemoteKeys(transport);
  }

  /** Pulls the events. Clients that subscribe under one name share its batches. */
  @Override
  public synchronized Subscription subscribe(
      String name, EventFilter filter, EventHandler handler) {
    subscriptions.values().removeIf(subscription -> !subscription.isOpen());
    if (subscriptions.containsKey(name)) {
      throw new DoorbusterException(
          Code.ALREADY_EXISTS, "this client already has a subscription " + Inputs.quote(name));
    }
    PulledSubscription subscription = new PulledSubscription(transport, name, filter, handler);
    subscriptions.put(name, subscription);
    return subscription;
  }

  @Override
  public List<Backlog> subscriptions() {
    return transport
        .read(Call.get("/v1/subscriptions"))
        .objects(
            "subscriptions",
            row ->
                Records.read(
                    Backlog.class,
                    (JsonInput) row,
                    Map.of("subscription", required("name", row.text("name")))));
  }

  @Override
  public void removeSubscription(String name) {
    transport.read(Call.delete("/v1/subscriptions/" + Inputs.id("subscription", name)));
  }

  /**
   * Gives a subscription another receiver, and keeps its place: {@code pull} for clients, {@code
   * handler} for nodes, or a webhook's URL.
   */
  public void moveSubscription(String name, String to, Note note) {
    String path = "/v1/subscriptions/" + Inputs.id("subscription", name) + "/move";
    transport.read(Call.post(path).with("to", to).with(note));
  }

  @Override
  public LedgerStatus status() {
    JsonInput json = transport.read(Call.get("/v1/ledger"));
    LedgerStatus.Ledger state = json.choice("state", LedgerStatus.Ledger.DOWN);
    return Records.read(LedgerStatus.class, json, Map.of("ledger", state));
  }

  /**
   * Stops the ledger's wait for nodes that have not reported since a failover. What they committed
   * may be lost, so every campaign that has not ended is paused.
   */
  public void giveUp(Note note) {
    transport.read(Call.post("/v1/ledger/give-up").with(note));
  }

  /** Asks each address whether it is ready, and waits for the answers as long as for one try. */
  public Map<String, Boolean> readiness() {
    return nodes.readiness();
  }

  @Override
  public void close() {
    subscriptions.values().forEach(Subscription::close);
    transport.close();
  }

  /** The options of a client. */
  public static final class Builder {
    private List<String> urls = List.of();
    private String key = "";
    private Duration deadline = Duration.ofSeconds(20);
    private Duration attemptTimeout = Duration.ofSeconds(6);
    private @Nullable HttpClient http;

    private Builder() {}

    /** Sets the nodes' addresses, or their load balancer's, such as {@code http://host:8080}. */
    public Builder urls(List<String> urls) {
      this.urls = urls.stream().map(Nodes::checked).distinct().toList();
      return this;
    }

    /** Sets the secret of an access key, or a token. */
    public Builder key(String secret) {
      this.key = secret.strip();
      return this;
    }

    /**
     * Sets how long a call may go on trying. The default, 20 seconds, outlasts the 15 for which a
     * refusal after a lost answer is not final. Audits, proofs and imports have ten minutes.
     */
    public Builder deadline(Duration deadline) {
      this.deadline = Inputs.duration("deadline", deadline, 1);
      return this;
    }

    /** Sets how long one node may take. The default is 6 seconds, since a node's own limit is 5. */
    public Builder attemptTimeout(Duration timeout) {
      this.attemptTimeout = Inputs.duration("attemptTimeout", timeout, 1);
      return this;
    }

    /** Sets an HTTP client of your own, for its certificates or its proxy. */
    public Builder httpClient(HttpClient http) {
      this.http = requireNonNull(http);
      return this;
    }

    /** Returns the client. It connects at its first call. */
    public DoorbusterClient build() {
      if (urls.isEmpty()) {
        throw DoorbusterException.invalid("url", "is required: give the address of a node");
      }
      if (!key.matches("[ -~]+")) {
        throw DoorbusterException.invalid("key", "is required, in printable ASCII");
      }
      // Callers' callbacks run here, so a slow one brings another thread and stalls nothing.
      ExecutorService threads = Executors.newCachedThreadPool(Builder::daemon);
      HttpClient chosen =
          http != null
              ? http
              : HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  // Shorter than a try, so that a host which is gone is known to have got nothing.
                  .connectTimeout(attemptTimeout.dividedBy(2))
                  // Its own steps are short, and a hand-over would cost more than they do.
                  .executor(Runnable::run)
                  .build();
      Nodes nodes = new Nodes(urls, key, chosen, threads, attemptTimeout);
      return new DoorbusterClient(nodes, new Transport(nodes, deadline, attemptTimeout, threads));
    }

    private static Thread daemon(Runnable work) {
      Thread thread = new Thread(work, "doorbuster-client");
      thread.setDaemon(true);
      return thread;
    }
  }
}
