package dev.doorbuster.internal.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.redis.Connector.Connection;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.ScriptOutputType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs scripts on Redis, each at most once, and knows whether Redis is usable.
 *
 * <p>Callers send on {@code live}. The first to meet an outage clears it, so that the rest fail at
 * once, and wakes the keeper thread. The keeper alone opens and closes connections, and sets {@code
 * live} again when a probe has written a key.
 */
public final class RedisLink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RedisLink.class);
  private static final Script PROBE = Script.load("probe");
  private static final long FIRST_CONNECTION_WAIT_MILLIS = 5000;
  private static final int FIRST_TRIES_MAX = 10;
  private static final long HEARTBEAT_MILLIS = 1000;
  private static final long RETRY_MILLIS = 500;
  private static final long SCRIPT_LOG_PERIOD_MILLIS = 60_000;

  private final RedisAddress address;
  private final Connector connector;
  private final Deadlines deadlines;
  private final AtomicReference<@Nullable Connection> live = new AtomicReference<>();
  private final Semaphore wakeUp = new Semaphore(0);
  private final CompletableFuture<Boolean> firstAttempt = new CompletableFuture<>();
  private final AtomicLong scriptLoggedAtMillis = new AtomicLong();
  private final RefusedScripts refused = new RefusedScripts(Ticker.SYSTEM);
  private final Thread keeper = Threads.named("redis").newThread(this::keep);

  /**
   * Shares its hash tag with the last call that failed, so that it probes the same Cluster node.
   */
  private volatile byte[] probeKey = probeKey("{0}");

  private volatile String lastFailure = "not connected yet";
  private volatile boolean answeredLately;
  private volatile boolean closed;

  // The keeper's own.
  private @Nullable Connection connection;
  private boolean outageLogged;
  private int firstTries;

  private RedisLink(RedisAddress address) {
    this.address = address;
    this.connector = new Connector(address);
    this.deadlines = new Deadlines(address.timeout());
  }

  /**
   * Connects, waiting briefly. If Redis cannot be reached the link starts down and keeps trying.
   *
   * @throws DoorbusterException if the URI is malformed or Redis rejects its password
   */
  public static RedisLink open(String uri) {
    RedisLink link = new RedisLink(RedisAddress.parse(uri));
    link.keeper.start();
    long waitMillis = Math.max(FIRST_CONNECTION_WAIT_MILLIS, link.address.timeout().toMillis());
    if (!link.firstAttempt.completeOnTimeout(true, waitMillis, MILLISECONDS).join()) {
      String reason = link.lastFailure;
      link.close();
      throw DoorbusterException.invalid(
          "redis", "at " + link.address + " rejected the user or password: " + reason);
    }
    return link;
  }

  public boolean up() {
    return live.get() != null;
  }

  /** Whether Redis is up and also runs the real scripts, which ask more of it than the probe. */
  public boolean serving() {
    return up() && !refused.any();
  }

  /** Whether keys with different hash tags may live on different servers. */
  public boolean clustered() {
    return address.topology() == RedisAddress.Topology.CLUSTER;
  }

  /**
   * Runs a script that replies with a bulk string. A failure is {@link Code#UNAVAILABLE}, and the
   * script may still have run, once. The future completes on an I/O thread, which must not block.
   */
  public CompletableFuture<byte[]> eval(Script script, byte[][] keys, byte[][] args) {
    Connection used = live.get();
    if (used == null) {
      return CompletableFuture.failedFuture(unavailable(lastFailure));
    }
    CompletableFuture<byte[]> result = new CompletableFuture<>();
    var unused =
        send(used, script, keys, args)
            .whenComplete(
                (reply, failure) -> {
                  if (failure == null) {
                    answeredLately = true;
                    refused.ran(script);
                    result.complete(reply);
                  } else {
                    noteFailure(used, script, keys, failure);
                    result.completeExceptionally(unavailable(Fault.describe(failure)));
                  }
                });
    return result;
  }

  private CompletableFuture<byte[]> send(
      Connection on, Script script, byte[][] keys, byte[][] args) {
    CompletableFuture<byte[]> call = new CompletableFuture<>();
    deadlines.watch(call);
    try {
      on.commands()
          .<byte[]>evalsha(script.sha1(), ScriptOutputType.VALUE, keys, args)
          .exceptionallyCompose(
              failure ->
                  failure instanceof RedisNoScriptException && !call.isDone()
                      ? on.commands().eval(script.source(), ScriptOutputType.VALUE, keys, args)
                      : CompletableFuture.failedStage(failure))
          .whenComplete(
              (reply, failure) -> {
                if (failure == null) {
                  call.complete(reply);
                } else {
                  call.completeExceptionally(failure);
                }
              });
    } catch (RuntimeException e) {
      call.completeExceptionally(e);
    }
    return call;
  }

  private void noteFailure(Connection used, Script script, byte[][] keys, Throwable failure) {
    Fault fault = Fault.of(failure);
    if (fault == Fault.SCRIPT) {
      refused.refused(script);
      long now = System.currentTimeMillis();
      long last = scriptLoggedAtMillis.get();
      if (now - last >= SCRIPT_LOG_PERIOD_MILLIS && scriptLoggedAtMillis.compareAndSet(last, now)) {
        LOG.warn("Script {} failed in Redis: {}", script.name(), Fault.describe(failure));
      }
    } else if (fault != Fault.MIGRATION && live.compareAndSet(used, null)) {
      lastFailure = Fault.describe(failure);
      if (keys.length > 0) {
        probeKey = probeKey(new String(keys[0], ISO_8859_1));
      }
      wakeUp.release();
    }
  }

  private void keep() {
    try {
      while (!closed) {
        boolean wasDown = outageLogged;
        boolean usable = probe();
        if (wakeUp.tryAcquire(usable ? HEARTBEAT_MILLIS : RETRY_MILLIS, MILLISECONDS)) {
          logOutage();
          if (wasDown) {
            // A Redis that is nearly full passes the probe and fails the next call, endlessly.
            Thread.sleep(RETRY_MILLIS);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean probe() {
    boolean wasUp = up();
    if (wasUp && answeredLately) {
      answeredLately = false;
      return true;
    }
    try {
      if (connection == null || !connection.channel().isOpen()) {
        disconnect();
        connection = connector.connect();
      }
      writeProbeKey(connection);
      live.set(connection);
      if (outageLogged) {
        outageLogged = false;
        LOG.info("Redis at {} is back", address);
      }
      firstAttempt.complete(true);
      return true;
    } catch (RuntimeException e) {
      // A new connection also finds the new master after a failover.
      disconnect();
      if (!firstAttempt.isDone() && Fault.mayHideLogin(e) && ++firstTries < FIRST_TRIES_MAX) {
        return probe();
      }
      lastFailure = Fault.describe(e);
      boolean startFails = Fault.of(e) == Fault.LOGIN && firstAttempt.complete(false);
      if (!startFails) {
        logOutage();
        firstAttempt.complete(true);
      }
      return false;
    }
  }

  private void writeProbeKey(Connection on) {
    try {
      send(on, PROBE, new byte[][] {probeKey}, new byte[0][]).join();
    } catch (CompletionException e) {
      if (Fault.of(e) != Fault.MIGRATION) {
        throw e;
      }
    }
  }

  private void disconnect() {
    live.set(null);
    if (connection != null) {
      var unused = connection.channel().closeAsync();
      connection = null;
    }
  }

  private void logOutage() {
    if (!outageLogged && !closed) {
      outageLogged = true;
      LOG.warn("Redis at {} is down, going on without it: {}", address, lastFailure);
    }
  }

  private DoorbusterException unavailable(String reason) {
    return new DoorbusterException(
        Code.UNAVAILABLE, "Redis at " + address + " is unavailable: " + reason);
  }

  private static byte[] probeKey(String sibling) {
    int open = sibling.indexOf('{');
    int close = sibling.indexOf('}', open + 1);
    String tag = open >= 0 && close > open ? sibling.substring(open, close + 1) : "{0}";
    return ("doorbuster:" + tag + ":probe").getBytes(ISO_8859_1);
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    keeper.interrupt();
    deadlines.close();
    try {
      keeper.join(FIRST_CONNECTION_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    live.set(null);
    lastFailure = "the connection has been closed";
    connector.close();
  }
}
