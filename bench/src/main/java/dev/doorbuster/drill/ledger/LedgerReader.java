package dev.doorbuster.drill.ledger;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Turn;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Turns the library's records into the checker's. */
public final class LedgerReader {
  private static final int PAGE_ROWS = 1_000;

  private LedgerReader() {}

  /** Ends the campaigns, which reveals their seeds, and reads them on a node with no past. */
  public static List<Ledger> endAndRead(TestDatabase database, List<Terms> campaigns) {
    try (Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      return campaigns.stream().map(terms -> endAndRead(doorbuster, terms)).toList();
    }
  }

  public static Grant grant(Claim claim) {
    return new Grant(
        claim.id(),
        claim.user(),
        claim.key(),
        claim.item(),
        claim.quantity(),
        claim.state().name().toLowerCase(Locale.ROOT),
        Recorder.micros(claim.expiresAt()),
        claim.refunded(),
        Objects.requireNonNullElse(claim.basket(), ""),
        Objects.requireNonNullElse(claim.entry(), ""),
        claim.codes());
  }

  private static Ledger endAndRead(Doorbuster doorbuster, Terms terms) {
    CampaignHandle handle = doorbuster.campaign(terms.campaign());
    List<Ledger> read = new ArrayList<>();
    // Holds can still expire meanwhile, so read until one version has lasted from start to end.
    Await.until(
        "a steady ledger in " + terms.campaign(),
        Duration.ofMinutes(2),
        () -> {
          handle.end(Note.none());
          Campaign campaign = handle.get();
          Map<String, Counts> items = new LinkedHashMap<>();
          campaign
              .items()
              .forEach(
                  item -> items.put(item.id(), new Counts(item.stock(), item.held(), item.sold())));
          String seed = Objects.requireNonNullElse(campaign.seed(), "");
          List<String> objections = new ArrayList<>(handle.audit().violations());
          if (!seed.isEmpty()) {
            Proof proof = proof(doorbuster, terms);
            if (!proof.valid()) {
              objections.add("the proof is wrong: " + proof.summary());
            }
          }
          Ledger ledger =
              new Ledger(terms, changes(handle), claims(handle), items, seed, objections);
          return handle.get().version() == campaign.version() && read.add(ledger);
        });
    return read.get(0);
  }

  private static Proof proof(Doorbuster doorbuster, Terms terms) throws IOException {
    Path file = Scratch.folder("proof").resolve("proof.jsonl");
    try (OutputStream out = Files.newOutputStream(file)) {
      if (terms.draw()) {
        doorbuster.lottery(terms.campaign()).writeProof(out);
      } else {
        doorbuster.sale(terms.campaign()).writeRaffleProof(out);
      }
    }
    return Proof.verify(file);
  }

  private static List<Grant> claims(CampaignHandle handle) {
    List<Grant> claims = new ArrayList<>();
    String cursor = null;
    do {
      Page<Claim> page = handle.claims(Query.all().withLimit(PAGE_ROWS).withAfter(cursor));
      page.items().forEach(claim -> claims.add(grant(claim)));
      cursor = page.next();
    } while (cursor != null);
    return claims;
  }

  private static List<Change> changes(CampaignHandle handle) {
    List<Change> changes = new ArrayList<>();
    Map<String, Instant> madeAt = new HashMap<>();
    List<Event> page = handle.events(0, PAGE_ROWS);
    while (!page.isEmpty()) {
      page.forEach(event -> changes.add(change(event, madeAt)));
      page = handle.events(page.get(page.size() - 1).seq(), PAGE_ROWS);
    }
    return changes;
  }

  private static Change change(Event event, Map<String, Instant> madeAt) {
    long at = Recorder.micros(event.at());
    String reason =
        event.type().equals("claim.expired")
            ? ""
            : Objects.requireNonNullElse(event.note().reason(), "");
    if (event.data() instanceof Claim claim) {
      // No call causes an offer to a line, and a line that joins a basket does not name its call.
      boolean joined =
          claim.basket() != null
              && !madeAt
                  .computeIfAbsent(claim.basket(), basket -> claim.createdAt())
                  .equals(claim.createdAt());
      String key =
          madeAt.put(claim.id(), claim.createdAt()) != null
              ? reason
              : claim.entry() == null && !joined ? claim.key() : "";
      Refund refund = event.refund();
      return new Change(
          event.seq(),
          event.type(),
          at,
          key,
          grant(claim),
          null,
          "",
          refund == null ? 0 : refund.units());
    }
    if (event.data() instanceof Entry entry) {
      boolean made = event.type().equals("entry.made");
      String state = made ? Turn.WAITING : event.type().substring("entry.".length());
      Turn turn =
          new Turn(entry.id(), entry.user(), entry.key(), entry.item(), entry.quantity(), state);
      return new Change(
          event.seq(), event.type(), at, made ? entry.key() : reason, null, null, "", 0, turn);
    }
    if (event.data() instanceof Item item) {
      BigDecimal odds = Objects.requireNonNullElse(item.spec().probability(), BigDecimal.ZERO);
      return new Change(
          event.seq(),
          event.type(),
          at,
          reason,
          null,
          null,
          item.id(),
          odds.movePointRight(9).longValueExact());
    }
    if (event.data() instanceof Draw draw) {
      Spin spin =
          new Spin(
              draw.user(),
              draw.key(),
              draw.number(),
              draw.roll(),
              Objects.requireNonNullElse(draw.prize(), ""));
      return new Change(event.seq(), event.type(), at, draw.key(), null, spin, "", 0);
    }
    if (event.data() instanceof Adjustment adjustment) {
      return new Change(
          event.seq(),
          event.type(),
          at,
          reason,
          null,
          null,
          adjustment.item().id(),
          adjustment.delta());
    }
    return new Change(event.seq(), event.type(), at, reason, null, null, "", 0);
  }
}
