package dev.doorbuster.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A real Redis or Valkey that saves nothing, so a restart empties it. */
public final class RedisServer extends ServerProcess {
  /** Which build to run. */
  public enum Flavor {
    DEFAULT("redis", "redis-server"),
    REDIS_6_2("redis-6.2", "redis-server"),
    REDIS_8("redis-8", "redis-server"),
    VALKEY("valkey", "valkey-server");

    private final String server;
    private final String program;

    Flavor(String server, String program) {
      this.server = server;
      this.program = program;
    }
  }

  private static @Nullable RedisServer shared;

  private final Path program;
  private final List<String> arguments = new ArrayList<>();
  private List<String> login = List.of();
  private @Nullable TestCertificate certificate;
  private int clientPort = port();

  private RedisServer(Flavor flavor, String... extraArgs) {
    super("redis");
    program = Programs.find(flavor.server).resolve(flavor.program);
    add(Scratch.write(folder.resolve("redis.conf"), "").toString());
    add("--bind", Ports.HOST, "--port", "" + port());
    if (!List.of(extraArgs).contains("--sentinel")) {
      add("--save", "", "--repl-diskless-sync", "yes", "--repl-diskless-sync-delay", "0");
      add("--repl-diskless-load", "swapdb");
    }
    add(extraArgs);
  }

  public static RedisServer start() {
    return start(Flavor.DEFAULT);
  }

  /** Starts one with further arguments, such as {@code "--maxmemory", "2mb"}. */
  public static RedisServer start(Flavor flavor, String... extraArgs) {
    return new RedisServer(flavor, extraArgs).started();
  }

  /** Returns this JVM's common Redis. Do not hurt it; closing it does nothing. */
  public static synchronized RedisServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  /** Starts one that asks for a password, which {@link #uri} carries. */
  public static RedisServer startWithPassword(Flavor flavor, String password) {
    RedisServer server = new RedisServer(flavor, "--requirepass", password);
    server.login = List.of("", password);
    return server.started();
  }

  /** Starts one whose only user is this one, with the given ACL rules, or else with all rights. */
  public static RedisServer startWithUser(
      Flavor flavor, String user, String password, String... rules) {
    RedisServer server = new RedisServer(flavor, "--user", "default", "off");
    server.add("--user", user, "on", ">" + password);
    server.add(rules.length == 0 ? new String[] {"~*", "&*", "+@all"} : rules);
    server.login = List.of(user, password);
    return server.started();
  }

  /** Starts one whose {@link #uri} is TLS. {@link #port} stays plain, for {@link #command}. */
  public static RedisServer startWithTls(Flavor flavor) {
    TestCertificate certificate = TestCertificate.create();
    RedisServer server = new RedisServer(flavor, "--tls-auth-clients", "no");
    server.certificate = certificate;
    server.clientPort = Ports.free();
    server.add("--tls-port", "" + server.clientPort);
    server.add("--tls-cert-file", "" + certificate.certificate());
    server.add("--tls-key-file", "" + certificate.key());
    return server.started();
  }

  public String uri() {
    return uriAt(clientPort);
  }

  /** Points the proxy at this server, and returns the URI that leads through it. */
  public String uriThrough(FaultProxy proxy) {
    proxy.forwardTo(clientPort);
    return uriAt(proxy.port());
  }

  /** Returns {@code host:port}. */
  public String address() {
    return Ports.HOST + ":" + port();
  }

  public TestCertificate certificate() {
    if (certificate == null) {
      throw new IllegalStateException("this Redis was not started with TLS");
    }
    return certificate;
  }

  /** Runs one command. Nil is empty, an array has one element a line, and an error throws. */
  public String command(String... words) {
    return String.join("\n", list(words));
  }

  /** Runs one command, and returns the elements of its reply. */
  public List<String> list(String... words) {
    try (RedisConnection connection = connect()) {
      return connection.list(words);
    }
  }

  /** Opens a connection, for many commands in a row. */
  public RedisConnection connect() {
    RedisConnection connection = new RedisConnection(port());
    if (!login.isEmpty()) {
      connection.command("AUTH", login.get(0).isEmpty() ? "default" : login.get(0), login.get(1));
    }
    return connection;
  }

  @Override
  public void close() {
    if (this != shared) {
      super.close();
    }
  }

  boolean isPrimary() {
    return command("INFO", "replication").contains("role:master");
  }

  boolean follows(RedisServer primary) {
    String info = command("INFO", "replication");
    return info.contains("master_link_status:up") && info.contains("master_port:" + primary.port());
  }

  /** Cuts a replica off from its primary, and from nobody else, by giving it a wrong password. */
  void stopReplicating() {
    command("CONFIG", "SET", "masterauth", "wrong");
    command("CLIENT", "KILL", "TYPE", "master");
  }

  void allowReplicating() {
    command("CONFIG", "SET", "masterauth", "");
  }

  /** Forgets what a Sentinel wrote into the configuration file. */
  void resetConfiguration() {
    Scratch.write(folder.resolve("redis.conf"), "");
  }

  @Override
  List<String> commandLine() {
    List<String> line = new ArrayList<>(List.of(program.toString()));
    line.addAll(arguments);
    return line;
  }

  @Override
  boolean isReady() {
    try {
      return command("PING").equals("PONG");
    } catch (IllegalStateException refusal) {
      return String.valueOf(refusal.getMessage()).matches("(NOAUTH|NOPERM).*");
    }
  }

  private String uriAt(int port) {
    String user = login.isEmpty() ? "" : encode(login.get(0)) + ":" + encode(login.get(1)) + "@";
    return (certificate == null ? "redis://" : "rediss://") + user + Ports.HOST + ":" + port;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private void add(String... more) {
    arguments.addAll(List.of(more));
  }

  private RedisServer started() {
    restart();
    return this;
  }
}
