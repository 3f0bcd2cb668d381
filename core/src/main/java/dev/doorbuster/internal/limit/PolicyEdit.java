package dev.doorbuster.internal.limit;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an edit makes of a policy. Counters go by a rule's name, and an unnamed rule is named by a
 * number, so a rule that survives an edit must take its number with it.
 */
public final class PolicyEdit {
  /** Enough for a full policy's rules, and as many new ones. */
  private static final int NUMBER_MAX = 32;

  /** The ways to know a rule again, the surest first. */
  private static final List<BiPredicate<Rule, Rule>> LIKENESSES =
      List.of(
          (a, b) -> sameCounter(a, b) && a.limit() == b.limit() && a.burst() == b.burst(),
          PolicyEdit::sameCounter,
          (a, b) -> a.algorithm() == b.algorithm() && a.limit() == b.limit(),
          (a, b) -> name(a).equals(name(b)));

  private PolicyEdit() {}

  /** Returns the policy to put in place of the current one. */
  public static Policy over(@Nullable Policy current, Policy wanted) {
    if (current == null || current.equals(wanted)) {
      return wanted;
    }
    List<Rule> unclaimed = new ArrayList<>(current.rules());
    List<Rule> rules = new ArrayList<>(wanted.rules());
    List<Integer> open = new ArrayList<>();
    unclaimed.removeIf(rule -> !isNumbered(rule));
    IntStream.range(0, rules.size()).filter(i -> isNumbered(rules.get(i))).forEach(open::add);
    for (BiPredicate<Rule, Rule> alike : LIKENESSES) {
      for (Integer i : List.copyOf(open)) {
        Rule rule = rules.get(i);
        // Of several that are alike, the one with its own number.
        Optional<Rule> old =
            unclaimed.stream()
                .filter(other -> alike.test(other, rule))
                .min(Comparator.comparing(other -> !name(other).equals(name(rule))));
        if (old.isPresent()) {
          rules.set(i, rule.named(name(old.get())));
          unclaimed.remove(old.get());
          open.remove(i);
        }
      }
    }
    // A new rule must not find another's counts under its number.
    Set<String> taken = new HashSet<>();
    current.rules().forEach(rule -> taken.add(name(rule)));
    for (int i : open) {
      int number = Integer.parseInt(name(rules.get(i)));
      while (!taken.add(String.valueOf(number))) {
        number = number % NUMBER_MAX + 1;
      }
      rules.set(i, rules.get(i).named(String.valueOf(number)));
    }
    return wanted.toBuilder().rules(rules).build();
  }

  /**
   * Like {@link #over}, but throws if the edit was made from another version, and would change it.
   */
  public static Policy ifUnchanged(
      @Nullable Policy expected, @Nullable Policy current, Policy wanted) {
    Policy next = over(current, wanted);
    if (Objects.equals(expected, current) || next.equals(current)) {
      return next;
    }
    throw expected == null
        ? DoorbusterException.of(
            Code.ALREADY_EXISTS, "there is already a policy %s", Inputs.quote(wanted.id()))
        : DoorbusterException.of(
            Code.STALE,
            "the policy %s was edited or deleted after it was read",
            Inputs.quote(wanted.id()));
  }

  private static boolean sameCounter(Rule a, Rule b) {
    return a.algorithm() == b.algorithm() && a.window().equals(b.window());
  }

  private static boolean isNumbered(Rule rule) {
    return name(rule).matches("[1-9]\\d?") && Integer.parseInt(name(rule)) <= NUMBER_MAX;
  }

  private static String name(Rule rule) {
    return Objects.requireNonNull(rule.name());
  }
}
