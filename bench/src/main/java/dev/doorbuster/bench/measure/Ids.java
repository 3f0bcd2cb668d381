package dev.doorbuster.bench.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/** Random users and keys, made cheaply, since the driver shares its cores with what it measures. */
public final class Ids {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private Ids() {}

  /** Returns 64 random bits as 16 hex digits. */
  public static String random() {
    long bits = ThreadLocalRandom.current().nextLong();
    byte[] digits = new byte[16];
    LONGS.set(digits, 0, lowNibblesAsHex(bits));
    LONGS.set(digits, 8, lowNibblesAsHex(bits >>> 4));
    return new String(digits, ISO_8859_1);
  }

  static long lowNibblesAsHex(long bits) {
    long nibbles = bits & (0x0f * EACH_BYTE);
    long letters = ((nibbles + 6 * EACH_BYTE) >>> 4) & EACH_BYTE;
    return nibbles + '0' * EACH_BYTE + letters * ('a' - '0' - 10);
  }
}
