package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Manual;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Every property in the last release's manual still binds, and has the default that it gave. */
class ReleasedPropertiesTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `(doorbuster\\.[^`]+)` \\| (?:`([^`]+)` \\|)?");
  private static final Map<String, String> RULE =
      Map.of(
          "doorbuster.limits.login.rules[0].name", "minute",
          "doorbuster.limits.login.rules[0].algorithm", "token-bucket",
          "doorbuster.limits.login.rules[0].limit", "5",
          "doorbuster.limits.login.rules[0].window", "1m",
          "doorbuster.limits.login.rules[0].burst", "2");

  @Test
  void theReleasedPropertiesBind() {
    String page = Manual.RELEASED.page("spring-boot.md").text();
    var rows = ROW.matcher(page).results().filter(row -> !row.group(1).endsWith("[]")).toList();
    assertThat(rows).hasSizeGreaterThan(5);
    for (var row : rows) {
      String name = row.group(1).replace("<id>", "login");
      Map<String, String> properties = new HashMap<>(RULE);
      properties.put(name, row.group(2) == null ? "1" : row.group(2));
      var bound = assertThat(bind(properties)).as(name).usingRecursiveComparison();
      // The changelog tells of that one's new default.
      if (row.group(2) == null || name.equals("doorbuster.ledger.failover-wait")) {
        bound.isNotEqualTo(bind(RULE));
      } else {
        bound.isEqualTo(bind(RULE));
      }
    }
  }

  private static DoorbusterProperties bind(Map<String, String> properties) {
    return new Binder(new MapConfigurationPropertySource(properties))
        .bindOrCreate(
            "doorbuster",
            Bindable.of(DoorbusterProperties.class),
            new NoUnboundElementsBindHandler(BindHandler.DEFAULT));
  }
}
