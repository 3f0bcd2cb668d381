package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map from a name to a few numbers, all zero at first, that takes bounded memory. The records
 * used last are on the heap, and the others in a hash table in a temporary file.
 *
 * <p>A record is known by 127 bits of a salted hash of its name, so its size is fixed, and no file
 * can be made whose names collide.
 *
 * <p>The libraries for this would each cost every host of Doorbuster more than these lines do.
 * RocksDB and LMDB load native code, Chronicle Map must be told its size first and needs JVM flags,
 * MapDB brings Kotlin's runtime, and H2's MVStore shares its packages with the H2 that many hosts
 * have. They also pay for durability, which a file that is deleted on closing does not need.
 */
final class DiskHashTable implements Closeable {
  static final int NUMBERS = 7;

  private static final int KEY_BYTES = 16;
  private static final int SLOT_BYTES = KEY_BYTES + NUMBERS * Long.BYTES;
  private static final int SLOTS_A_READ = 8;

  private record Key(long high, long low) {}

  /** A record on the heap, with its place in the table of that size, and what stands there. */
  private static final class Entry {
    final long[] numbers = new long[NUMBERS];
    long @Nullable [] stored;
    long slot;
    int slotBits;
  }

  private final int heapRecordsMax;
  private final Map<Key, Entry> recent = new LinkedHashMap<>(16, 0.75f, true);
  private final ByteBuffer slots = ByteBuffer.allocateDirect(SLOTS_A_READ * SLOT_BYTES);
  private final ByteBuffer written = ByteBuffer.allocateDirect(SLOT_BYTES);
  private final byte[] salt = new byte[16];
  private final MessageDigest sha256;
  private @Nullable FileChannel table;
  private int slotBits;
  private long used;

  DiskHashTable(int heapRecordsMax) {
    this.heapRecordsMax = heapRecordsMax;
    this.slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(heapRecordsMax) + 2;
    new SecureRandom().nextBytes(salt);
    try {
      this.sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** Returns a record's numbers, which can be changed in place until the next {@link #trim}. */
  long[] get(String name) throws IOException {
    Key key = key(name);
    Entry entry = recent.get(key);
    if (entry == null) {
      entry = new Entry();
      if (table != null) {
        long slot = find(table, key);
        if (slots.getLong(slots.position() + Long.BYTES) != 0) {
          slots.position(slots.position() + KEY_BYTES).asLongBuffer().get(entry.numbers);
          entry.stored = entry.numbers.clone();
          entry.slot = slot;
          entry.slotBits = slotBits;
        }
      }
      recent.put(key, entry);
    }
    return entry.numbers;
  }

  /** Returns a number that stands for a text, and that nobody can make another text give. */
  long fingerprint(String text) {
    return key(text).low;
  }

  /** Moves the records that have waited longest to the file, until the heap is within its bound. */
  void trim() throws IOException {
    while (recent.size() > heapRecordsMax) {
      Iterator<Map.Entry<Key, Entry>> oldest = recent.entrySet().iterator();
      Map.Entry<Key, Entry> next = oldest.next();
      store(next.getKey(), next.getValue());
      oldest.remove();
    }
  }

  private void store(Key key, Entry entry) throws IOException {
    if (Arrays.equals(entry.numbers, entry.stored == null ? new long[NUMBERS] : entry.stored)) {
      return;
    }
    if (table == null) {
      table = temporaryFile();
    } else if (used >= 1L << (slotBits - 1)) {
      table = doubled(table);
    }
    long slot = entry.slotBits == slotBits ? entry.slot : find(table, key);
    used += entry.stored == null ? 1 : 0;
    written.clear().putLong(key.high).putLong(key.low);
    for (long number : entry.numbers) {
      written.putLong(number);
    }
    write(table, written.flip(), slot);
  }

  /**
   * Returns the key's slot, or the free one where it belongs, and leaves {@link #slots} there. A
   * search runs on past the last slot and never wraps: the file reads as free beyond its end.
   */
  private long find(FileChannel file, Key key) throws IOException {
    for (long first = key.high >>> (Long.SIZE - slotBits); ; first += SLOTS_A_READ) {
      read(file, slots, first);
      for (int i = 0; i < SLOTS_A_READ; i++) {
        long low = slots.getLong(i * SLOT_BYTES + Long.BYTES);
        if (low == 0 || (low == key.low && slots.getLong(i * SLOT_BYTES) == key.high)) {
          slots.position(i * SLOT_BYTES);
          return first + i;
        }
      }
    }
  }

  /** Slots follow the hash's top bits, so this reads and writes both files from start to end. */
  private FileChannel doubled(FileChannel old) throws IOException {
    FileChannel larger = temporaryFile();
    slotBits++;
    try (old) {
      ByteBuffer part = ByteBuffer.allocate(1024 * SLOT_BYTES);
      for (long first = 0; first * SLOT_BYTES < old.size(); first += 1024) {
        read(old, part, first);
        for (int at = 0; at < part.capacity(); at += SLOT_BYTES) {
          Key key = new Key(part.getLong(at), part.getLong(at + Long.BYTES));
          if (key.low != 0) {
            write(larger, part.slice(at, SLOT_BYTES), find(larger, key));
          }
        }
      }
    } catch (IOException e) {
      larger.close();
      throw e;
    }
    return larger;
  }

  private Key key(String name) {
    sha256.update(salt);
    ByteBuffer hash = ByteBuffer.wrap(sha256.digest(name.getBytes(UTF_8)));
    // Zero marks a free slot.
    return new Key(hash.getLong(), hash.getLong() | 1);
  }

  private static void read(FileChannel file, ByteBuffer into, long slot) throws IOException {
    into.clear();
    while (into.hasRemaining()) {
      if (file.read(into, slot * SLOT_BYTES + into.position()) < 0) {
        into.put(new byte[into.remaining()]);
      }
    }
  }

  private static void write(FileChannel file, ByteBuffer from, long slot) throws IOException {
    while (from.hasRemaining()) {
      file.write(from, slot * SLOT_BYTES + from.position());
    }
  }

  private static FileChannel temporaryFile() throws IOException {
    return FileChannel.open(
        Files.createTempFile("doorbuster-verify", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
  }

  @Override
  public void close() throws IOException {
    if (table != null) {
      table.close();
    }
  }
}
