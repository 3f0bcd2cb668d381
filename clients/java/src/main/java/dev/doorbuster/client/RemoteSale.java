package dev.doorbuster.client;

import static dev.doorbuster.client.Transport.await;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.Campaign;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryResult;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** The routes of a sale. */
final class RemoteSale extends RemoteCampaign implements Sale {
  private static final int IMPORT_BYTES_MAX = 64 << 20;

  RemoteSale(Transport transport, String id) {
    super(transport, id);
  }

  @Override
  public ClaimResult claim(ClaimRequest request) {
    return await(claimAsync(request));
  }

  @Override
  public CompletionStage<ClaimResult> claimAsync(ClaimRequest request) {
    return decide(
            ClaimResult.class,
            Granted.class,
            purchase("/claims", request).with("tier", request.tier()))
        .thenApply(
            result ->
                result instanceof Granted granted && isOver(granted.claim().state())
                    ? lapsed(granted.claim().state(), List.of(granted.claim()))
                    : result);
  }

  private Call purchase(String route, ClaimRequest request) {
    return Call.post(path + route)
        .key(request.key())
        .with("user", request.user())
        .with("item", request.item())
        .with("quantity", request.quantity())
        .with("reference", request.reference())
        .with("identities", request.identities())
        .with("pass", request.pass());
  }

  @Override
  public BasketResult claimBasket(BasketRequest request) {
    return await(claimBasketAsync(request));
  }

  @Override
  public CompletionStage<BasketResult> claimBasketAsync(BasketRequest request) {
    Call call =
        Call.post(path + "/baskets")
            .key(request.key())
            .with("user", request.user())
            .with("lines", lines(request.lines()))
            .with("tier", request.tier())
            .with("reference", request.reference())
            .with("identities", request.identities())
            .with("pass", request.pass());
    return basket(call)
        .thenApply(
            result ->
                result instanceof BasketAccepted found && isOver(found.basket().state())
                    ? lapsed(found.basket().state(), found.basket().claims())
                    : result);
  }

  private static boolean isOver(ClaimState state) {
    return state != ClaimState.HELD && state != ClaimState.CONFIRMED;
  }

  /**
   * A repeat gets 200 whatever has become of its claims, and one whose units are gone is no grant.
   */
  private static Refused lapsed(ClaimState state, List<Claim> claims) {
    Claim claim = claims.stream().filter(it -> it.state() == state).findFirst().orElseThrow();
    boolean expired = state == ClaimState.EXPIRED;
    return Records.read(
        Refused.class,
        JsonInput.of(Map.of()),
        Map.of(
            "claim", claim,
            "code", expired ? Code.HOLD_EXPIRED : Code.CLAIM_CANCELLED,
            "detail",
                expired ? "the hold ran out at " + claim.expiresAt() : "the claim was cancelled"));
  }

  @Override
  public BasketResult changeBasket(BasketChange change) {
    return await(changeBasketAsync(change));
  }

  @Override
  public CompletionStage<BasketResult> changeBasketAsync(BasketChange change) {
    return basket(
        new Call("PATCH", Kind.REPEATABLE, path + "/baskets" + Call.part("basket", change.basket()))
            .key(change.key())
            .with("lines", lines(change.lines()))
            .with("identities", change.identities())
            .with(change.note()));
  }

  @Override
  public Optional<Basket> findBasket(String basket) {
    return find(Basket.class, "/baskets", basket);
  }

  @Override
  public BasketResult confirmBasket(ConfirmRequest request) {
    return await(confirmBasketAsync(request));
  }

  @Override
  public CompletionStage<BasketResult> confirmBasketAsync(ConfirmRequest request) {
    return basket(confirmation("basket", request));
  }

  @Override
  public BasketResult cancelBasket(CancelRequest request) {
    return await(cancelBasketAsync(request));
  }

  @Override
  public CompletionStage<BasketResult> cancelBasketAsync(CancelRequest request) {
    return basket(cancellation("basket", request));
  }

  @Override
  public BasketResult extendBasket(String basket, Duration hold, Note note) {
    return await(extendBasketAsync(basket, hold, note));
  }

  @Override
  public CompletionStage<BasketResult> extendBasketAsync(String basket, Duration hold, Note note) {
    return basket(extension("basket", basket, hold, note));
  }

  private CompletionStage<BasketResult> basket(Call call) {
    return decide(BasketResult.class, BasketAccepted.class, call);
  }

  @Override
  public ImportCounts importClaims(Iterable<ImportedClaim> rows, Note note) {
    return upload(
        rows,
        Call.post(path + "/claims/import")
            .param("reason", note.reason())
            .param("actor", note.actor()));
  }

  @Override
  public ImportCounts checkClaims(Iterable<ImportedClaim> rows) {
    return upload(rows, new Call("POST", Kind.READ, path + "/claims/import").param("dryRun", true));
  }

  private ImportCounts upload(Iterable<ImportedClaim> rows, Call call) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (ImportedClaim row : rows) {
      lines.writeBytes(
          Json.object(
              json -> {
                json.writeStringField("user", row.user());
                json.writeStringField("item", row.item());
                json.writeStringField("key", row.key());
                json.writeNumberField("quantity", row.quantity());
                json.writeStringField("state", Json.word(row.state()));
                json.writeNumberField("refunded", row.refunded());
                json.writeStringField("reference", row.reference());
                Json.time(json, "createdAt", row.createdAt());
                Json.time(json, "expiresAt", row.expiresAt());
                Json.ifSet(json, "basket", row.inBasket() ? row.key() : null);
              }));
      lines.write('\n');
      if (lines.size() > IMPORT_BYTES_MAX) {
        throw DoorbusterException.invalid("rows", "are over 64 MiB as JSON: import them in parts");
      }
    }
    // A server takes an empty file for a mistake.
    return lines.size() == 0
        ? Records.read(ImportCounts.class, JsonInput.of(Map.of()))
        : read(ImportCounts.class, call.body(lines.toByteArray()).lengthy());
  }

  @Override
  public EntryResult enter(ClaimRequest request, long weight) {
    return await(enterAsync(request, weight));
  }

  @Override
  public CompletionStage<EntryResult> enterAsync(ClaimRequest request, long weight) {
    return decide(
        EntryResult.class, Entered.class, purchase("/entries", request).with("weight", weight));
  }

  @Override
  public Optional<Entry> findEntry(String entry) {
    return find(Entry.class, "/entries", entry);
  }

  @Override
  public Page<Entry> entries(Query query) {
    return page(Entry.class, "entries", query);
  }

  @Override
  public Saved<Entry> withdraw(String entry, Note note) {
    String route = path + "/entries" + Call.part("entry", entry);
    Reply reply = transport.reply(new Call("DELETE", Kind.REPEATABLE, route).with(note));
    reply.orThrow();
    try {
      return Records.saved(read(Entry.class, Call.get(route)), reply);
    } catch (DoorbusterException e) {
      // Unavailable would say that nothing was done.
      throw new DoorbusterException(Code.OUTCOME_UNKNOWN, e.getMessage(), e);
    }
  }

  @Override
  public Saved<Campaign> drawRaffle(String randomness, Note note) {
    return saved(
        Campaign.class, Call.post(path + "/raffle").with("randomness", randomness).with(note));
  }

  @Override
  public void writeRaffleProof(OutputStream out) throws IOException {
    downloadProof(out);
  }
}
