package dev.doorbuster.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Free loopback ports. */
public final class Ports {
  static final String HOST = "127.0.0.1";

  // Below the ephemeral range, so that no outgoing connection takes the port of a killed server.
  private static final int FIRST = 11_000;
  private static final int COUNT = 10_000;
  private static final int CLUSTER_BUS_OFFSET = 10_000;
  private static final Set<Integer> GIVEN = new HashSet<>();

  private Ports() {}

  /** Returns a port that nothing listens on and that this JVM has not given out before. */
  public static synchronized int free() {
    for (int attempt = 0; attempt < COUNT; attempt++) {
      int port = FIRST + ThreadLocalRandom.current().nextInt(COUNT);
      if (GIVEN.add(port) && isFree(port) && isFree(port + CLUSTER_BUS_OFFSET)) {
        return port;
      }
    }
    throw new IllegalStateException("no free port from " + FIRST + " to " + (FIRST + COUNT));
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
