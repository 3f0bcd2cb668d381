package dev.doorbuster.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UserFilterTest {
  private static final long BUDGET = 64 << 20;

  private final AtomicLong budget = new AtomicLong(BUDGET);
  private final UserFilter filter = new UserFilter(budget, 1);

  @Test
  void itHasNoFalseNegativeAndFewFalsePositives() {
    filter.cover(0, 1, users("user-", 500_000));

    assertThat(users("user-", 500_000)).allMatch(filter::mayContain);
    assertThat(users("other-", 500_000).stream().filter(filter::mayContain).count()).isLessThan(50);
  }

  @Test
  void itNeverClaimsToCoverChangesThatItSkipped() {
    filter.cover(0, 5, List.of("ann"));
    filter.cover(7, 9, List.of("bob"));
    assertThat(filter.covered()).isEqualTo(5);

    filter.cover(3, 9, List.of("bob"));
    assertThat(filter.covered()).isEqualTo(9);
    assertThat(filter.mayContain("bob")).isTrue();
  }

  @Test
  void overItsBudgetItRulesNobodyOutAndGivesItsMemoryBack() {
    budget.set(10_000);

    filter.cover(0, 1, users("user-", 10_000));

    assertThat(filter.covers(0)).isFalse();
    assertThat(filter.mayContain("anyone")).isTrue();
    assertThat(budget).hasValue(10_000);
  }

  @Test
  void aReaderSeesEveryUserUpToTheVersionItReadWhileTablesGrow() {
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () ->
                IntStream.rangeClosed(1, 200_000)
                    .forEach(i -> filter.cover(i - 1, i, List.of("u" + i))));
    SplittableRandom random = new SplittableRandom(1);
    do {
      long covered = filter.covered();
      if (covered > 0) {
        assertThat(filter.mayContain("u" + covered)).isTrue();
        assertThat(filter.mayContain("u" + random.nextLong(1, covered + 1))).isTrue();
      }
    } while (!writer.isDone());
    assertThat(filter.covered()).isEqualTo(200_000);
  }

  private static List<String> users(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }
}
