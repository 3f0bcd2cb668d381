package dev.doorbuster.client;

import static dev.doorbuster.client.Transport.await;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Audit;
import dev.doorbuster.Availability;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Event;
import dev.doorbuster.FieldMap;
import dev.doorbuster.Granted;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.Reinstated;
import dev.doorbuster.Report;
import dev.doorbuster.RoomKey;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.Definitions;
import dev.doorbuster.internal.json.JsonInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routes that sales and draws have in common. */
class RemoteCampaign implements CampaignHandle {
  private static final int EDITS_MAX = 100;

  final Transport transport;
  final String path;
  private final String id;

  private record Stock(
      CampaignState state,
      @Nullable Instant startsAt,
      @Nullable Instant endsAt,
      Instant now,
      List<Item> items,
      Map<String, Item> byId)
      implements Availability {
    static Stock read(JsonInput json) {
      List<Item> items = Records.list(Item.class, json, "items");
      return new Stock(
          json.choice("state", CampaignState.OPEN),
          json.time("startsAt", ZoneOffset.UTC),
          json.time("endsAt", ZoneOffset.UTC),
          requireNonNull(json.time("now", ZoneOffset.UTC)),
          items,
          items.stream().collect(toMap(Item::id, item -> item)));
    }

    @Override
    public Optional<Item> item(String id) {
      return Optional.ofNullable(byId.get(id));
    }
  }

  RemoteCampaign(Transport transport, String id) {
    this.transport = transport;
    this.id = Inputs.id("campaign", id);
    this.path = "/v1/campaigns/" + id;
  }

  @Override
  public String id() {
    return id;
  }

  Saved<Campaign> create(Settings settings, List<ItemSpec> items, Note note) {
    Call call = new Call("PUT", Kind.REPEATABLE, path).with(settings.fields()).with(note);
    return saved(Campaign.class, call.with("items", fields(items)));
  }

  @Override
  public Campaign get() {
    return read(Campaign.class, Call.get(path));
  }

  @Override
  public Availability availability() {
    return await(availabilityAsync());
  }

  @Override
  public CompletionStage<Availability> availabilityAsync() {
    return transport
        .send(Call.get(path + "/availability"))
        .thenApply(it -> Stock.read(it.orThrow()));
  }

  @Override
  public Campaign edit(EditRequest request) {
    Long revision = request.revision();
    for (int attempt = 1; ; attempt++) {
      Campaign current = get();
      if (revision != null && current.revision() != revision) {
        throw DoorbusterException.of(
            Code.STALE, "the campaign is at revision %s, not %s", current.revision(), revision);
      }
      try {
        return edit(current, request);
      } catch (DoorbusterException e) {
        if (e.code() != Code.STALE || revision != null || attempt == EDITS_MAX) {
          throw e;
        }
      }
    }
  }

  /** Sends only what changed, so that settings which this client does not know are kept. */
  private Campaign edit(Campaign current, EditRequest request) {
    Settings from = current.settings();
    return read(
        Campaign.class,
        new Call("PATCH", Kind.ONCE, path)
            .with(Definitions.difference(from.fields(), request.change().apply(from).fields()))
            .with("revision", current.revision())
            .with("shiftItems", request.shiftItems())
            .with(request.note()));
  }

  @Override
  public Saved<List<Item>> addItems(List<ItemSpec> items, Note note) {
    Reply reply =
        transport.reply(Call.post(path + "/items").with("items", fields(items)).with(note));
    return Records.saved(Records.list(Item.class, reply.orThrow(), "items"), reply);
  }

  @Override
  public void checkItems(List<ItemSpec> items) {
    transport.read(
        new Call("POST", Kind.READ, path + "/items")
            .param("dryRun", true)
            .with("items", fields(items)));
  }

  private static List<Map<String, Object>> fields(List<ItemSpec> items) {
    return items.stream().map(ItemSpec::fields).toList();
  }

  @Override
  public Item editItem(String item, UnaryOperator<ItemSpec> change, Note note) {
    Call edit = new Call("PATCH", Kind.REPEATABLE, itemPath(item)).with(note);
    ItemSpec current =
        get().items().stream()
            .map(Item::spec)
            .filter(spec -> spec.id().equals(item))
            .findFirst()
            .orElseThrow(
                () ->
                    DoorbusterException.of(
                        Code.NOT_FOUND, "the campaign has no item %s", Inputs.quote(item)));
    return read(
        Item.class,
        edit.with(Definitions.difference(current.fields(), change.apply(current).fields())));
  }

  @Override
  public void removeItem(String item, Note note) {
    transport.read(Call.delete(itemPath(item)).with(note));
  }

  @Override
  public Saved<Adjustment> adjust(AdjustmentRequest request) {
    Call call =
        Call.post(itemPath(request.item()) + "/adjustments")
            .key(request.key())
            .with(request.note());
    Long expected = request.expectedStock();
    return saved(
        Adjustment.class,
        expected == null
            ? call.with("delta", request.delta())
            : call.with("expectedStock", expected).with("stock", expected + request.delta()));
  }

  @Override
  public Saved<List<StockLevel>> adjustAll(StockRequest request) {
    List<Map<String, Object>> lines =
        request.lines().stream()
            .map(
                line ->
                    new FieldMap()
                        .put("item", line.item())
                        .put("delta", line.delta())
                        .put("stock", line.stock())
                        .put("expectedStock", line.expectedStock())
                        .build())
            .toList();
    Reply reply =
        transport.reply(
            Call.post(path + "/adjustments")
                .key(request.key())
                .with("items", lines)
                .with("clamp", request.clamp())
                .with(request.note()));
    return Records.saved(Records.list(StockLevel.class, reply.orThrow(), "items"), reply);
  }

  @Override
  public Saved<CodeCounts> addCodes(String item, Iterable<String> codes, String key, Note note) {
    List<String> all = new ArrayList<>();
    codes.forEach(code -> all.add(Inputs.code("codes[" + all.size() + "]", code)));
    return saved(
        CodeCounts.class,
        Call.post(itemPath(item) + "/codes").key(key).with("codes", all).with(note).lengthy());
  }

  @Override
  public Saved<List<String>> withdrawCodes(String item, List<String> codes, String key, Note note) {
    return withdrawn(withdrawal(item, key, note).with("codes", codes));
  }

  @Override
  public Saved<List<String>> withdrawCodes(String item, long count, String key, Note note) {
    return withdrawn(withdrawal(item, key, note).with("count", count));
  }

  private Call withdrawal(String item, String key, Note note) {
    return Call.post(itemPath(item) + "/codes/withdraw").key(key).with(note);
  }

  private Saved<List<String>> withdrawn(Call call) {
    Reply reply = transport.reply(call);
    return Records.saved(List.copyOf(reply.orThrow().texts("codes")), reply);
  }

  private String itemPath(String item) {
    return path + "/items" + Call.part("item", Inputs.item("item", item));
  }

  @Override
  public Campaign pause(Note note) {
    return read(Campaign.class, Call.post(path + "/pause").with(note));
  }

  @Override
  public Reinstated reinstate(Note note) {
    return read(Reinstated.class, Call.post(path + "/reinstate").with(note).lengthy());
  }

  @Override
  public Campaign resume(Note note) {
    return read(Campaign.class, Call.post(path + "/resume").with(note));
  }

  @Override
  public Campaign end(Note note) {
    return read(Campaign.class, Call.post(path + "/end").with(note));
  }

  @Override
  public Campaign abandon(Note note) {
    return read(Campaign.class, Call.post(path + "/end").with("abandon", true).with(note));
  }

  @Override
  public void delete() {
    transport.read(Call.delete(path));
  }

  @Override
  public ClaimResult confirm(ConfirmRequest request) {
    return await(confirmAsync(request));
  }

  @Override
  public CompletionStage<ClaimResult> confirmAsync(ConfirmRequest request) {
    return decide(ClaimResult.class, Granted.class, confirmation("claim", request));
  }

  @Override
  public CancelResult cancel(CancelRequest request) {
    return await(cancelAsync(request));
  }

  @Override
  public CompletionStage<CancelResult> cancelAsync(CancelRequest request) {
    return decide(CancelResult.class, Cancelled.class, cancellation("claim", request));
  }

  @Override
  public ClaimResult extend(String claim, Duration hold, Note note) {
    return await(extendAsync(claim, hold, note));
  }

  @Override
  public CompletionStage<ClaimResult> extendAsync(String claim, Duration hold, Note note) {
    return decide(ClaimResult.class, Granted.class, extension("claim", claim, hold, note));
  }

  @Override
  public RefundResult refund(String claim, Refund refund, String key, Note note) {
    return await(refundAsync(claim, refund, key, note));
  }

  @Override
  public CompletionStage<RefundResult> refundAsync(
      String claim, Refund refund, String key, Note note) {
    Call call = step("claim", claim, "refunds", note).key(key).with("quantity", refund.units());
    return decide(RefundResult.class, Refunded.class, call.with("restock", refund.restock()));
  }

  Call confirmation(String of, ConfirmRequest request) {
    return step(of, request.claim(), "confirm", request.note())
        .with("ifAvailable", request.ifAvailable())
        .with("lines", request.lines().isEmpty() ? null : lines(request.lines()));
  }

  static List<?> lines(List<BasketRequest.Line> lines) {
    return lines.stream().map(it -> Map.of("item", it.item(), "quantity", it.quantity())).toList();
  }

  Call cancellation(String of, CancelRequest request) {
    return step(of, request.claim(), "cancel", request.note()).with("refund", request.refund());
  }

  Call extension(String of, String id, Duration hold, Note note) {
    return step(of, id, "extend", note)
        .with("hold", Inputs.duration("hold", hold, Inputs.DAYS_MAX));
  }

  /** Returns a change to a claim or a basket. */
  private Call step(String of, String id, String verb, Note note) {
    return Call.post(path + "/" + of + "s" + Call.part(of, id) + "/" + verb).with(note);
  }

  @Override
  public Optional<Claim> findClaim(String claim) {
    return find(Claim.class, "/claims", claim);
  }

  @Override
  public Page<Claim> claims(Query query) {
    return page(Claim.class, "claims", query);
  }

  @Override
  public List<Event> events(long after, int limit) {
    return Records.events(
        transport.read(Call.get(path + "/events").param("after", after).param("limit", limit)));
  }

  @Override
  public Report report(Query query) {
    return read(Report.class, Call.get(path + "/report").page(query, Report.class).lengthy());
  }

  @Override
  public List<Report.Point> timeline(Instant from, Instant to) {
    Call call = Call.get(path + "/timeline").param("from", from).param("to", to).lengthy();
    return Records.list(Report.Point.class, transport.read(call), "timeline");
  }

  @Override
  public RoomStatus roomStatus() {
    return read(RoomStatus.class, Call.get(path + "/room"));
  }

  @Override
  public RoomKey roomKey() {
    return RoomKey.of(
        Inputs.required("key", transport.read(Call.get(path + "/room/key")).text("key")));
  }

  @Override
  public Audit audit() {
    return read(Audit.class, Call.get(path + "/audit").lengthy());
  }

  /** Goes by way of a file, so that a download which breaks can start again. */
  void downloadProof(OutputStream out) throws IOException {
    Path file = Files.createTempFile("doorbuster-proof", ".jsonl");
    try {
      Call call = Call.get(path + "/proof").lengthy();
      call.download = file;
      transport.read(call);
      Files.copy(file, out);
      out.flush();
    } finally {
      Files.delete(file);
    }
  }

  /** Sends a buyer's call, whose refusal is a value. */
  <R> CompletionStage<R> decide(Class<R> result, Class<? extends R> success, Call call) {
    return transport
        .send(call)
        .thenApply(
            reply ->
                result.cast(
                    reply.refusal()
                        ? Records.read(Refused.class, reply.body())
                        : Records.read(
                            success, reply.orThrow(), Map.of("repeated", reply.repeated()))));
  }

  <T> T read(Class<T> type, Call call) {
    return Records.read(type, transport.read(call));
  }

  <T> Saved<T> saved(Class<T> type, Call call) {
    Reply reply = transport.reply(call);
    return Records.saved(Records.read(type, reply.orThrow()), reply);
  }

  <T> Optional<T> find(Class<T> type, String rows, String id) {
    if (!id.isEmpty() && Inputs.isId(id)) {
      Reply reply = transport.reply(Call.get(path + rows + "/" + id));
      if (reply.status() != 404) {
        return Optional.of(Records.read(type, reply.orThrow()));
      }
    }
    // A missing campaign is a 404 too, and must be thrown.
    transport.read(Call.get(path + "/availability").param("items", "-"));
    return Optional.empty();
  }

  <T> Page<T> page(Class<T> type, String rows, Query query) {
    JsonInput json = transport.read(Call.get(path + "/" + rows).page(query, type));
    return Records.page(Records.list(type, json, rows), json);
  }
}
