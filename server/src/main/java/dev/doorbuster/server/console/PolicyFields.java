package dev.doorbuster.server.console;

import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields of a rate-limit policy. */
final class PolicyFields {
  static final int RULES_MAX = 16;

  enum Mode {
    ENFORCE,
    SHADOW
  }

  private PolicyFields() {}

  static void fill(Form form, Policy policy) {
    form.set("id", policy.id())
        .set("mode", policy.shadow() ? Mode.SHADOW : Mode.ENFORCE)
        .set("whenRedisDown", policy.whenRedisDown())
        .set("revision", revision(policy));
    for (int row = 0; row < policy.rules().size(); row++) {
      RuleFields.fill(form, "rule" + row + ".", policy.rules().get(row));
    }
  }

  /** Returns the policy, or throws if the form has any mistake. */
  static Policy read(Form form, String id) {
    List<Rule> rules = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int row = 0; row < form.rows("rule", "limit"); row++) {
      Rule rule = RuleFields.read(form, "rule" + row + ".");
      if (rule != null) {
        rules.add(rule);
        if (rule.name() != null && !names.add(rule.name())) {
          form.fail("rule" + row + ".name", "error.duplicate");
        }
      }
    }
    if (rules.isEmpty()) {
      form.require("rule0.limit", "rule0.window");
    }
    WhenRedisDown whenRedisDown = form.choice("whenRedisDown", WhenRedisDown.LOCAL);
    boolean shadow = form.choice("mode", Mode.ENFORCE) == Mode.SHADOW;
    form.check();
    return Policy.builder(id).rules(rules).whenRedisDown(whenRedisDown).shadow(shadow).build();
  }

  /** Returns all that an edit can change, so that a form can say which version it showed. */
  static String revision(Policy policy) {
    return Fingerprint.of(
        policy.rules().stream().map(RuleFields::revision).toList(),
        policy.whenRedisDown(),
        policy.shadow());
  }
}
