package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** A held basket as it should now be. Each {@code with} method returns a changed copy. */
public final class BasketChange {
  private final String basket;
  private final List<BasketRequest.Line> lines;
  private final String key;
  private final Map<String, String> identities;
  private final Note note;

  private BasketChange(
      String basket,
      List<BasketRequest.Line> lines,
      String key,
      Map<String, String> identities,
      Note note) {
    this.basket = requireNonNull(basket);
    this.lines = lines;
    this.key = key;
    this.identities = identities;
    this.note = requireNonNull(note);
  }

  /** Asks for the whole cart, of 1 to 50 lines. Each change has an idempotency key of its own. */
  public static BasketChange of(String basket, List<BasketRequest.Line> lines, String key) {
    return new BasketChange(
        basket, BasketRequest.byItem(lines), Inputs.key(key), Map.of(), Note.none());
  }

  /** Adds identities that a limit needs. Those that the basket has already stay as they are. */
  public BasketChange withIdentities(Map<String, String> identities) {
    return new BasketChange(basket, lines, key, Inputs.identities(identities), note);
  }

  /** Notes who changes it and why. */
  public BasketChange withNote(Note note) {
    return new BasketChange(basket, lines, key, identities, note);
  }

  /** Returns the basket's id. */
  public String basket() {
    return basket;
  }

  /** Returns the lines, one for each item. */
  public List<BasketRequest.Line> lines() {
    return lines;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Returns the identities, by name. */
  public Map<String, String> identities() {
    return identities;
  }

  /** Returns the note for the events. */
  public Note note() {
    return note;
  }
}
