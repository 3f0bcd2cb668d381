package dev.doorbuster.internal.proof;

import dev.doorbuster.Inputs;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A raffle's entries up to its draw, and then the order that the draw gave them. */
final class RaffleReplay implements Replay {
  private static final int QUANTITY_MAX = 10;
  private static final int WEIGHT_MAX = 100;

  // The record of a user's entry for an item. A weight of 0 says that there is none.
  private static final int WEIGHT = 0;
  private static final int QUANTITY = 1;
  private static final int ID = 2;
  private static final int WITHDRAWN = 3;

  private record Announced(Instant closesAt, @Nullable String source) {
    static Announced in(LineFields event) {
      LineFields raffle = event.object("settings").object("raffle");
      return new Announced(
          raffle.time("closesAt"), raffle.has("source") ? raffle.sentence("source") : null);
    }
  }

  private final RevealedSeed seed;
  private final DiskHashTable records;
  private final Set<String> items = new HashSet<>();
  private Announced announced;
  private String chain;
  private boolean everEntered;
  private boolean closed;
  private @Nullable String randomness;
  private long entries;
  private long placed;
  private String lastTicket = "";

  RaffleReplay(RevealedSeed seed, DiskHashTable records, LineFields created) {
    this.seed = seed;
    this.records = records;
    this.announced = Announced.in(created);
    this.chain = seed.commitment();
    created.objects("items").forEach(this::addItem);
  }

  @Override
  public boolean ended() {
    return randomness != null;
  }

  long entries() {
    return entries;
  }

  @Nullable String entriesHash() {
    return closed ? chain : null;
  }

  @Nullable String source() {
    return announced.source;
  }

  @Nullable String randomness() {
    return randomness;
  }

  @Override
  public void apply(LineFields line, String type, Instant at) throws IOException {
    switch (type) {
      case "entry.made" -> enter(line, at);
      case "entry.withdrawn" -> withdraw(line);
      case "raffle.closed" -> close(line, at);
      case "raffle.drawn" -> draw(line);
      case "campaign.edited" -> {
        Announced edited = Announced.in(line);
        if ((everEntered || closed) && !edited.equals(announced)) {
          throw new Wrong("closesAt or source changes after the first entry");
        }
        announced = edited;
      }
      case "item.added" -> addItem(line.object("item"));
      case "item.removed" -> items.remove(line.text("item"));
      // These bear on how many are served, and when, but not on the order.
      case "campaign.paused",
          "campaign.resumed",
          "item.edited",
          "item.adjusted",
          "claim.imported",
          "import.made",
          "claim.confirmed",
          "claim.confirmed_late",
          "claim.extended",
          "claim.changed",
          "claim.expired",
          "claim.cancelled",
          "claim.partly_refunded",
          "claim.refunded",
          "visitor.admitted",
          "lost" -> {}
      default -> throw Wrong.outOfPlace(type);
    }
  }

  /** Checks the next line of the order. Tickets only rise, so no entry can come twice. */
  void place(LineFields line) throws IOException {
    line.expectCount("place", ++placed);
    long[] entry = entryOf(line);
    if (entry[WEIGHT] == 0 || entry[ID] != records.fingerprint(line.text("entry"))) {
      throw new Wrong("no such entry was in the raffle at its close");
    }
    String ticket =
        seed.ticket(
            String.valueOf(randomness), line.text("item"), line.text("user"), entry[WEIGHT]);
    line.expectText("ticket", ticket);
    if (ticket.compareTo(lastTicket) <= 0) {
      throw new Wrong("its ticket is not higher than the one before it");
    }
    lastTicket = ticket;
  }

  private void addItem(LineFields item) {
    if (items.add(item.text("id")) && items.size() > Inputs.ITEMS_MAX) {
      throw new Wrong("a campaign has at most " + Inputs.ITEMS_MAX + " items");
    }
  }

  private void enter(LineFields line, Instant at) throws IOException {
    if (closed || !at.isBefore(announced.closesAt)) {
      throw new Wrong("an entry is made after the close");
    }
    if (!items.contains(line.text("item"))) {
      throw new Wrong("there is no item " + LineFields.show(line.text("item")));
    }
    long[] entry = entryOf(line);
    if (entry[WEIGHT] != 0) {
      throw new Wrong("user " + LineFields.show(line.text("user")) + " has entered for it already");
    }
    entry[WEIGHT] = line.positive("weight");
    entry[QUANTITY] = line.positive("quantity");
    entry[ID] = records.fingerprint(line.text("entry"));
    if (entry[WEIGHT] > WEIGHT_MAX || entry[QUANTITY] > QUANTITY_MAX) {
      throw new Wrong("an entry has a weight of at most 100, and a quantity of at most 10");
    }
    everEntered = true;
    entries++;
    link(line, entry);
  }

  private void withdraw(LineFields line) throws IOException {
    long[] entry = entryOf(line);
    if (entry[WEIGHT] == 0
        || entry[WITHDRAWN] != 0
        || entry[ID] != records.fingerprint(line.text("entry"))) {
      throw new Wrong("no such entry is waiting");
    }
    line.expectCount("quantity", entry[QUANTITY]);
    line.expectCount("weight", entry[WEIGHT]);
    if (closed) {
      entry[WITHDRAWN] = 1;
    } else {
      link(line, entry);
      entry[WEIGHT] = 0;
      entries--;
    }
  }

  private void link(LineFields line, long[] entry) {
    chain =
        seed.sha256(
            String.join(
                "\n",
                chain,
                line.text("type"),
                line.text("item"),
                line.text("user"),
                "" + entry[QUANTITY],
                "" + entry[WEIGHT]));
  }

  private void close(LineFields line, Instant at) {
    if (closed || at.isBefore(announced.closesAt)) {
      throw new Wrong("the raffle closes twice, or before closesAt");
    }
    line.expectText("entriesHash", chain);
    closed = true;
  }

  private void draw(LineFields line) {
    if (!closed) {
      throw new Wrong("the raffle is drawn before its close");
    }
    String value = line.sentence("randomness");
    if (announced.source == null && !value.isEmpty()) {
      throw new Wrong("a raffle with no source is drawn with randomness");
    }
    line.expectCount("entries", entries);
    randomness = value;
  }

  private long[] entryOf(LineFields line) throws IOException {
    String item = line.text("item");
    return records.get("entry " + item.length() + " " + item + line.text("user"));
  }
}
