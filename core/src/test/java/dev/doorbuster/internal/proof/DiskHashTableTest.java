package dev.doorbuster.internal.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskHashTableTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 50, 5_000})
  void actsAsAMapHoweverLittleOfItIsOnTheHeap(int heapRecordsMax) throws IOException {
    Random random = new Random(heapRecordsMax);
    Map<String, long[]> model = new HashMap<>();
    try (DiskHashTable records = new DiskHashTable(heapRecordsMax)) {
      for (int i = 0; i < 20_000; i++) {
        String name = "user " + random.nextInt(3_000);
        long[] expected = model.computeIfAbsent(name, n -> new long[DiskHashTable.NUMBERS]);
        long[] found = records.get(name);
        assertThat(found).as("%s at step %d", name, i).isEqualTo(expected);
        int place = random.nextInt(DiskHashTable.NUMBERS);
        expected[place] = random.nextBoolean() ? 0 : random.nextLong();
        found[place] = expected[place];
        records.trim();
      }
    }
  }
}
