package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.PolicyJson;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.http.LoggedChange;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An entry of the log, which is written for programs, in the reader's words. */
record LogLines(Visit visit, LogEntry entry) {
  List<String> details() {
    String detail = entry.detail();
    if (detail == null) {
      return List.of();
    }
    return switch (entry.action()) {
      case POLICY_SET -> policy(detail);
      case KEY_CREATED -> Stream.of(detail.split("; ")).map(this::ofKey).toList();
      case EXPORT_TAKEN -> Stream.of(detail.split(" ")).map(this::ofExport).toList();
      default -> List.of(detail);
    };
  }

  String reason() {
    String reason = entry.note().reason();
    if (reason == null) {
      return Formats.NOTHING;
    }
    return reason.startsWith(LoggedChange.UNKNOWN)
        ? visit.t("log.unknown") + reason.substring(LoggedChange.UNKNOWN.length())
        : reason;
  }

  private List<String> policy(String json) {
    Policy policy;
    try {
      policy = PolicyJson.readPolicy(entry.subject(), JsonInput.parse(json.getBytes(UTF_8)));
    } catch (DoorbusterException cutShortOrFromAnApplication) {
      return List.of(json);
    }
    List<String> lines = new ArrayList<>();
    for (Rule rule : policy.rules()) {
      lines.add(visit.t("log.rule", String.valueOf(rule.name()), visit.ruleInFull(rule)));
    }
    lines.add(
        visit.t(policy.shadow() ? "mode.shadow" : "mode.enforce")
            + " · "
            + pair("limits.whenRedisDown", visit.label("whenRedisDown", policy.whenRedisDown())));
    return lines;
  }

  /** A key's detail starts with its role, and goes on with any rights, expiry and campaigns. */
  private String ofKey(String part) {
    if (String.valueOf(entry.detail()).startsWith(part) && visit.language.has("role." + part)) {
      return pair("field.role", visit.t("role." + part));
    }
    if (part.startsWith("+") && visit.language.has("right." + part.substring(1))) {
      return pair("field.can", visit.t("right." + part.substring(1)));
    }
    Instant expiry = Values.time(part, ZoneOffset.UTC).value();
    return expiry == null
        ? pair("field.campaigns", part)
        : pair("field.expiresAt", Formats.time(expiry, ZoneOffset.UTC));
  }

  private String ofExport(String word) {
    return visit.language.messages.getOrDefault("export." + word, word);
  }

  private String pair(String label, String value) {
    return visit.t("history.pair", visit.t(label), value);
  }
}
