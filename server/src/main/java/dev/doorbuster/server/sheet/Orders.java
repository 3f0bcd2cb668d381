package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.internal.json.Json;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the lines of an order settle together, wherever in the file they stand. It knows rows by
 * their numbers and hashes, in some 50 bytes each, since a million as objects would fill the heap.
 */
final class Orders {
  private final int[] quantity;
  private final int[] refunded;
  private final @Nullable ClaimState[] state;

  /** For each row, the first that has its user and key; and the first that has its item too. */
  private final int[] order;

  private final int[] line;
  private long[] hashes;
  private int[] firstRows;

  Orders(int lastRow) {
    quantity = new int[lastRow + 1];
    refunded = new int[lastRow + 1];
    state = new ClaimState[lastRow + 1];
    order = new int[lastRow + 1];
    line = new int[lastRow + 1];
    hashes = new long[lastRow * 5 / 2 + 1];
    firstRows = new int[hashes.length];
  }

  /** Takes a row, whose own state is null if it is blank. */
  void add(ImportedClaim claim, @Nullable ClaimState own) {
    int row = (int) claim.row();
    state[row] = own;
    order[row] = firstWith(claim.user() + "\n" + claim.key(), row);
    // A changed basket may have had an item more than once, and each time is a line.
    int first =
        claim.inBasket() && own == ClaimState.CANCELLED
            ? row
            : firstWith(claim.user() + "\n" + claim.key() + "\n" + claim.item(), row);
    line[row] = first;
    quantity[first] = (int) Math.min(Integer.MAX_VALUE, quantity[first] + claim.quantity());
    refunded[first] = (int) Math.min(Integer.MAX_VALUE, refunded[first] + claim.refunded());
  }

  private int firstWith(String text, int row) {
    String digest = Json.digest(text.getBytes(UTF_8));
    long hash = HexFormat.fromHexDigitsToLong(digest, 0, 16);
    int slot = Math.floorMod(HexFormat.fromHexDigitsToLong(digest, 16, 32), hashes.length);
    while (firstRows[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) % hashes.length;
    }
    hashes[slot] = hash;
    firstRows[slot] = firstRows[slot] == 0 ? row : firstRows[slot];
    return firstRows[slot];
  }

  /** Gives each blank state its order's, and passes over the lines that were added to another. */
  void settle(States states, FileReading<?> file) {
    hashes = new long[0];
    firstRows = new int[0];
    @Nullable ClaimState[] ofOrder = new ClaimState[state.length];
    BitSet mixed = new BitSet();
    for (int row : rows().filter(row -> state[row] != null).toArray()) {
      if (ofOrder[order[row]] == null) {
        ofOrder[order[row]] = state[row];
      } else if (ofOrder[order[row]] != state[row]) {
        mixed.set(order[row]);
      }
    }
    for (int row : rows().toArray()) {
      try {
        if (state[row] == null && mixed.get(order[row])) {
          throw invalid("state", "is blank, and the order's other lines differ");
        } else if (state[row] == null) {
          state[row] = requireNonNullElseGet(ofOrder[order[row]], () -> states.of(row, Cell.EMPTY));
        }
        if (line[row] == row) {
          // The library judges the figures, whatever the texts are.
          settled(ImportedClaim.of(row, "any", "any", "any", 1));
        } else if (state[row] == state[line[row]]) {
          file.passOver(row, FileReading.PassedOver.ADDED);
        } else {
          throw invalid("state", "differs from row %s, with this order and item", line[row]);
        }
      } catch (DoorbusterException e) {
        file.findings.add(e, row);
      }
    }
  }

  private IntStream rows() {
    return IntStream.range(1, line.length).filter(row -> line[row] != 0);
  }

  /** Returns a row's claim as the order's lines make it. With every unit refunded, it is over. */
  ImportedClaim settled(ImportedClaim claim) {
    int row = (int) claim.row();
    return new ImportedClaim(
        row,
        claim.user(),
        claim.item(),
        claim.key(),
        quantity[row],
        refunded[row] == quantity[row] ? ClaimState.CANCELLED : requireNonNull(state[row]),
        refunded[row],
        claim.reference(),
        claim.createdAt(),
        claim.expiresAt(),
        claim.inBasket());
  }
}
