package dev.doorbuster.limit;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rules that a call must pass together: it spends from all of them, or from none. */
public final class Policy {
  private static final int RULES_MAX = 16;

  private final String id;
  private final List<Rule> rules;
  private final WhenRedisDown whenRedisDown;
  private final boolean shadow;

  private Policy(Builder builder) {
    this.id = builder.id;
    this.rules = named(builder.rules);
    this.whenRedisDown = builder.whenRedisDown;
    this.shadow = builder.shadow;
  }

  /** Returns a policy of these rules, with the default settings. */
  public static Policy of(String id, Rule... rules) {
    return builder(id).rules(List.of(rules)).build();
  }

  /** Starts a policy. */
  public static Builder builder(String id) {
    return new Builder(id);
  }

  /** Returns a builder that starts as a copy of this policy. */
  public Builder toBuilder() {
    return builder(id).rules(rules).whenRedisDown(whenRedisDown).shadow(shadow);
  }

  /** Returns the id. */
  public String id() {
    return id;
  }

  /** Returns the rules. One that was given no name is numbered by its first position, from "1". */
  public List<Rule> rules() {
    return rules;
  }

  /** Returns what happens to calls while Redis is down. */
  public WhenRedisDown whenRedisDown() {
    return whenRedisDown;
  }

  /** Tells whether the policy only counts what it would refuse. */
  public boolean shadow() {
    return shadow;
  }

  private static List<Rule> named(List<Rule> rules) {
    if (rules.isEmpty() || rules.size() > RULES_MAX) {
      throw DoorbusterException.invalid(
          "rules", "has %s rules; give 1 to %s", rules.size(), RULES_MAX);
    }
    List<Rule> named = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Rule rule : rules) {
      String name = rule.name() == null ? number(rules, named.size()) : rule.name();
      if (!names.add(name)) {
        throw DoorbusterException.invalid(
            "rules", "has two rules named %s: name each of them", Inputs.quote(name));
      }
      named.add(rule.named(name));
    }
    return List.copyOf(named);
  }

  /** Returns the next rule's position, or a later number if it is put in front of that one. */
  private static String number(List<Rule> rules, int next) {
    Set<@Nullable String> taken = new HashSet<>();
    rules.subList(next, rules.size()).forEach(rule -> taken.add(rule.name()));
    String position = String.valueOf(next + 1);
    // Past every position, and different for each.
    return taken.contains(position) ? String.valueOf(RULES_MAX + next + 1) : position;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Policy policy
        && id.equals(policy.id)
        && rules.equals(policy.rules)
        && whenRedisDown == policy.whenRedisDown
        && shadow == policy.shadow;
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, rules, whenRedisDown, shadow);
  }

  @Override
  public String toString() {
    return id + " " + rules + (shadow ? " (shadow)" : "");
  }

  /** Collects a policy's settings. */
  public static final class Builder {
    private final String id;
    private final List<Rule> rules = new ArrayList<>();
    private WhenRedisDown whenRedisDown = WhenRedisDown.LOCAL;
    private boolean shadow;

    private Builder(String id) {
      this.id = Inputs.id("policy", id);
    }

    /** Adds a rule. */
    public Builder rule(Rule rule) {
      rules.add(requireNonNull(rule));
      return this;
    }

    /** Replaces the rules. */
    public Builder rules(List<Rule> rules) {
      this.rules.clear();
      rules.forEach(this::rule);
      return this;
    }

    /** Sets what happens while Redis is down. The default is {@link WhenRedisDown#LOCAL}. */
    public Builder whenRedisDown(WhenRedisDown whenRedisDown) {
      this.whenRedisDown = requireNonNull(whenRedisDown);
      return this;
    }

    /** Makes the policy refuse nothing, and count what it would have refused. */
    public Builder shadow(boolean shadow) {
      this.shadow = shadow;
      return this;
    }

    /** Returns the policy, which needs 1 to 16 rules with different names. */
    public Policy build() {
      return new Policy(this);
    }
  }
}
