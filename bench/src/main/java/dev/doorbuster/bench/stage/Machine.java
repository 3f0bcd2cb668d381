package dev.doorbuster.bench.stage;

import com.sun.management.OperatingSystemMXBean;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Says what hardware and JVM a run had. */
final class Machine {
  private Machine() {}

  static void describe(Report report) {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long gibibytes = Math.round(system.getTotalMemorySize() / (double) (1L << 30));
    int cores = system.getAvailableProcessors();
    report.setup(
        "machine",
        cores + " cores of " + processor() + ", " + gibibytes + " GiB, " + system.getName());
    String options =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(option -> option.startsWith("-X"))
            .collect(Collectors.joining(" "));
    report.setup("java", ("Java " + System.getProperty("java.version") + " " + options).strip());
    String root = Programs.projectRoot().toString();
    if (Files.exists(Path.of(root, ".git"))) {
      report.setup(
          "commit", Programs.run(List.of("git", "-C", root, "rev-parse", "--short", "HEAD")));
      if (!Programs.run(List.of("git", "-C", root, "status", "--porcelain", "--", "*/src/main/*"))
          .isEmpty()) {
        report.note("The sources had changes that were not committed.");
      }
    }
    if (othersShare(system) > 0.4) {
      report.note("The machine was busy with other work when the run began.");
    }
  }

  /** Each reading covers the time since the one before. */
  private static double othersShare(OperatingSystemMXBean system) {
    var unused = system.getCpuLoad() + system.getProcessCpuLoad();
    Await.pause(Duration.ofMillis(300));
    return system.getCpuLoad() - system.getProcessCpuLoad();
  }

  private static String processor() {
    String architecture = System.getProperty("os.arch");
    try {
      return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).replace("(R)", "").strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException notLinux) {
      return architecture;
    }
  }
}
