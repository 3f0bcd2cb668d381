package dev.doorbuster.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/** A server in a process and a folder of its own, and the ways in which a test may hurt it. */
public abstract class ServerProcess implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  final Path folder;
  private final String name;
  private final int port = Ports.free();
  private volatile @Nullable Process process;

  ServerProcess(String name) {
    this.name = name;
    this.folder = Scratch.folder(name);
  }

  abstract List<String> commandLine();

  abstract boolean isReady() throws Exception;

  Map<String, String> environment() {
    return Map.of();
  }

  /** The quickest signal that leaves nothing behind outside the folder. */
  String disposalSignal() {
    return "KILL";
  }

  /** Returns the loopback port, which stays the same across restarts. */
  public int port() {
    return port;
  }

  public long pid() {
    return process().pid();
  }

  public boolean isAlive() {
    Process current = process;
    return current != null && current.isAlive();
  }

  /** Returns all that the server has printed, across restarts. */
  public String log() {
    try {
      return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL to all its processes, and waits for their end. */
  public void kill() {
    if (isAlive()) {
      freeze(); // So that it forks no child unseen.
      List<ProcessHandle> family = family();
      family.forEach(ProcessHandle::destroyForcibly);
      Await.until(name + " to die", () -> !isAlive());
      Await.until(name + "'s children to die", () -> family.stream().allMatch(ServerProcess::gone));
    }
  }

  /** Sends SIGTERM, waits for the end, and returns the exit status. */
  public int terminate() {
    signal("TERM", Stream.of(process().toHandle()));
    Await.until(name + " to stop", () -> !isAlive());
    return process().exitValue();
  }

  /** Sends SIGSTOP to all its processes: connections stay open, and nothing answers. */
  public void freeze() {
    signal("STOP", Stream.of(process().toHandle()));
    signal("STOP", process().descendants());
  }

  /** Undoes {@link #freeze}. */
  public void thaw() {
    signal("CONT", family().stream());
  }

  /** Kills it if it runs, starts it on the same port and folder, and waits until it is ready. */
  public void restart() {
    kill();
    launch();
    awaitReady();
  }

  /** Waits until it answers; throws, with its log, if it exits instead. */
  public void awaitReady() {
    try {
      Await.until(name + " to start", START_LIMIT, () -> !isAlive() || isReady());
    } catch (ConditionTimeoutException e) {
      kill();
      throw new IllegalStateException(name + " did not get ready:\n" + log(), e);
    }
    if (!isAlive()) {
      throw new IllegalStateException(
          name + " exited with " + process().exitValue() + ":\n" + log());
    }
  }

  @Override
  public void close() {
    if (isAlive()) {
      thaw();
      signal(disposalSignal(), Stream.of(process().toHandle()));
      Await.until(name + " to stop", () -> !isAlive());
    }
    Scratch.delete(folder);
  }

  final void launch() {
    ProcessBuilder builder =
        new ProcessBuilder(commandLine())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(folder.resolve("log").toFile()));
    // A developer's own settings must not point a test's node at a real ledger.
    builder.environment().keySet().removeIf(variable -> variable.startsWith("DOORBUSTER_"));
    builder.environment().putAll(environment());
    try {
      Process started = builder.start();
      Scratch.watch(started, disposalSignal());
      process = started;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Process process() {
    Process current = process;
    if (current == null) {
      throw new IllegalStateException(name + " was never started");
    }
    return current;
  }

  private List<ProcessHandle> family() {
    return Stream.concat(process().descendants(), Stream.of(process().toHandle())).toList();
  }

  /** An orphan that nobody has reaped counts as alive, but has no command any more. */
  private static boolean gone(ProcessHandle handle) {
    return !handle.isAlive() || handle.info().command().isEmpty();
  }

  private static void signal(String signal, Stream<ProcessHandle> targets) {
    List<String> pids = targets.filter(ProcessHandle::isAlive).map(p -> "" + p.pid()).toList();
    if (!pids.isEmpty()) {
      List<String> command = new ArrayList<>(List.of("sh", "-c", "kill \"$@\"", "-", "-" + signal));
      command.addAll(pids);
      var unused = Programs.attempt(command); // A child may have ended meanwhile.
    }
  }
}
