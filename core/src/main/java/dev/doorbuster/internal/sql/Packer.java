package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packs values and writes into few bytes, for {@link Unpacker}. Nodes exchange these through the
 * ledger, so it is a stored format.
 */
public final class Packer {
  // The low bits of a value's first number. The rest is the value itself, or its length.
  static final int NULL = 0;
  static final int SMALL = 1;
  static final int LARGE = 2;
  static final int TEXT = 3;

  private byte[] bytes;
  private int size;

  public Packer(int expectedBytes) {
    this.bytes = new byte[expectedBytes];
  }

  /** Adds a whole number, a text or null. */
  public void value(@Nullable Object value) {
    if (value instanceof String text) {
      byte[] utf8 = text.getBytes(UTF_8);
      unsigned((long) utf8.length << 2 | TEXT);
      room(utf8.length);
      System.arraycopy(utf8, 0, bytes, size, utf8.length);
      size += utf8.length;
    } else if (value == null) {
      unsigned(NULL);
    } else {
      number(((Number) value).longValue());
    }
  }

  public void number(long number) {
    if (number >>> 62 == 0) {
      unsigned(number << 2 | SMALL);
    } else {
      unsigned(LARGE);
      unsigned(number);
    }
  }

  public void writes(Writes writes) {
    number(writes.steps.size());
    for (Writes.Step step : writes.steps) {
      if (step instanceof Writes.Insert insert) {
        Rows rows = insert.rows();
        value(rows.table);
        value(insert.clause());
        number(rows.width());
        rows.columns().forEach(this::value);
        number(rows.size());
        for (int row = 0; row < rows.size(); row++) {
          for (int column = 0; column < rows.width(); column++) {
            value(rows.get(row, column));
          }
        }
      } else {
        Writes.Update update = (Writes.Update) step;
        value(null);
        value(update.write().sql());
        number(update.write().rows());
        value(update.write().what());
        number(update.args().size());
        update.args().forEach(this::value);
      }
    }
  }

  public byte[] bytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void unsigned(long number) {
    room(10);
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  private void room(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (size + more));
    }
  }
}
