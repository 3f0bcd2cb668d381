package dev.doorbuster.testkit;

import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Doorbuster server in a JVM of its own, on this JVM's classpath, with fixed tokens. */
public final class NodeProcess extends ServerProcess {
  public static final String ADMIN_TOKEN = "admin-token-for-tests-0123456789";
  public static final String APP_TOKEN = "app-token-for-tests-0123456789ab";
  public static final String VIEWER_TOKEN = "viewer-token-for-tests-012345678";

  /** JVM options for a node that should start quickly, rather than run fast. */
  public static final List<String> QUICK_JVM =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

  private static final int PROBE_TIMEOUT_MILLIS = 10_000;

  private final Map<String, String> environment;
  private final List<String> commandLine = new ArrayList<>();

  private NodeProcess(
      String classpath, Map<String, String> environment, List<String> jvmArgs, List<String> flags) {
    super("node");
    this.environment = new HashMap<>(environment);
    this.environment.putIfAbsent("DOORBUSTER_NO_REHEARSAL", "true");
    commandLine.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // What a killed JVM would leave in the system's temporary folder stays in this one.
    commandLine.addAll(List.of("-Djava.io.tmpdir=" + folder, "-Dfile.encoding=UTF-8"));
    commandLine.addAll(jvmArgs);
    commandLine.addAll(List.of("-cp", classpath, "dev.doorbuster.server.Main", "serve"));
    commandLine.addAll(List.of("--port", "" + port()));
    Map.of(
            "--data", folder.resolve("data").toString(),
            "--admin-token", ADMIN_TOKEN,
            "--app-token", APP_TOKEN,
            "--viewer-token", VIEWER_TOKEN)
        .forEach(
            (flag, value) ->
                commandLine.addAll(flags.contains(flag) ? List.of() : List.of(flag, value)));
    commandLine.addAll(flags);
  }

  /** Starts a node with {@link #QUICK_JVM}, and waits until it is ready. */
  public static NodeProcess start(String... flags) {
    return start(QUICK_JVM, flags);
  }

  /** Starts a node, and waits until {@code /readyz} answers 200. */
  public static NodeProcess start(List<String> jvmArgs, String... flags) {
    NodeProcess node = launch(Map.of(), jvmArgs, flags);
    node.awaitReady();
    return node;
  }

  /** Like {@link #start(String...)}, for a node of another build. */
  public static NodeProcess startFrom(String classpath, String... flags) {
    NodeProcess node = new NodeProcess(classpath, Map.of(), QUICK_JVM, List.of(flags));
    node.launch();
    node.awaitReady();
    return node;
  }

  /** Starts a node without waiting for it, so that several can start at once. */
  public static NodeProcess launch(
      Map<String, String> environment, List<String> jvmArgs, String... flags) {
    // As the launchers do.
    String jars = environment.get("DOORBUSTER_JARS");
    String classpath = classpath() + (jars == null ? "" : File.pathSeparator + jars + "/*");
    NodeProcess node = new NodeProcess(classpath, environment, jvmArgs, List.of(flags));
    node.launch();
    return node;
  }

  /** Returns {@code http://127.0.0.1:port}, with no slash at the end. */
  public String url() {
    return "http://" + Ports.HOST + ":" + port();
  }

  @Override
  List<String> commandLine() {
    return commandLine;
  }

  @Override
  Map<String, String> environment() {
    return environment;
  }

  @Override
  boolean isReady() throws IOException {
    HttpURLConnection probe =
        (HttpURLConnection) URI.create(url() + "/readyz").toURL().openConnection(Proxy.NO_PROXY);
    probe.setConnectTimeout(PROBE_TIMEOUT_MILLIS);
    probe.setReadTimeout(PROBE_TIMEOUT_MILLIS);
    try {
      return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
    } finally {
      probe.disconnect();
    }
  }

  /** Returns this JVM's class path: absolute, since a node runs in its own folder. */
  public static String classpath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
