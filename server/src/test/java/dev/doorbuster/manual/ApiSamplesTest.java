package dev.doorbuster.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Manual;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.RedisServer;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ApiSamplesTest {
  @ParameterizedTest
  @EnumSource
  void theLimiterSamplePrintsWhatItsCommentSays(Manual manual) throws Exception {
    String code = manual.page("rate-limits.md").blocks("java").get(0);
    String program =
        """
        import dev.doorbuster.limit.*;
        import java.time.*;
        public class Page {
          public static void run(String redisUri, java.util.List<String> out) { %s }
        }
        """
            .formatted(code.replace("System.out.println", "out.add"));
    List<String> printed = new ArrayList<>();
    try (RedisServer redis = RedisServer.start();
        URLClassLoader sample = ManualPage.compile(List.of(program))) {
      sample
          .loadClass("Page")
          .getMethod("run", String.class, List.class)
          .invoke(null, redis.uri(), printed);
    }
    assertThat(code).contains("; // " + String.join("", printed) + "\n");
  }

  @ParameterizedTest
  @EnumSource
  void theApiAndRateLimitSessionsAreTrue(Manual manual) throws Exception {
    List<String> blocks = new ArrayList<>(manual.page("http-api.md").blocks("console"));
    blocks.addAll(manual.page("rate-limits.md").blocks("console"));
    blocks.addAll(manual.page("keys.md").blocks("console"));
    if (manual == Manual.TODAY) {
      blocks.addAll(manual.page("events.md").blocks("console"));
    }
    try (NodeProcess node = NodeProcess.start()) {
      Terminal.replay(
          "export no_proxy='*'\nURL=%s\nTOKEN=%s\n".formatted(node.url(), NodeProcess.ADMIN_TOKEN),
          blocks);
    }
  }
}
