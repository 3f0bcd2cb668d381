package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} packed, in the same order. */
public final class Unpacker {
  private final byte[] bytes;
  private int at;

  public Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  public @Nullable Object value() {
    long first = unsigned();
    return switch ((int) (first & 3)) {
      case Packer.SMALL -> first >>> 2;
      case Packer.LARGE -> unsigned();
      case Packer.TEXT -> {
        int length = (int) (first >>> 2);
        at += length;
        yield new String(bytes, at - length, length, UTF_8);
      }
      default -> null;
    };
  }

  public long number() {
    return (Long) requireNonNull(value());
  }

  public String text() {
    return (String) requireNonNull(value());
  }

  public Writes writes(Dialect dialect) {
    Writes writes = new Writes(dialect);
    for (long steps = number(); steps > 0; steps--) {
      if (value() instanceof String table) {
        String clause = text();
        String[] columns = new String[(int) number()];
        Arrays.setAll(columns, i -> text());
        Rows rows = new Rows(table);
        for (long left = number(); left > 0; left--) {
          rows.add();
          for (String column : columns) {
            rows.set(column, value());
          }
        }
        writes.insert(rows, clause);
      } else {
        writes.update(new Write(text(), (int) number(), text()), values((int) number()));
      }
    }
    return writes;
  }

  private @Nullable Object[] values(int count) {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = value();
    }
    return values;
  }

  private long unsigned() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[at++];
      number |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}
