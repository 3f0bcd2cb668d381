package dev.doorbuster.server.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/**
 * Catches SIGTERM and SIGINT, so that a node can stop in order and exit with 0. After a shutdown
 * hook the JVM would exit with 143, which supervisors report as a failure.
 */
final class StopSignal {
  private final CountDownLatch received = new CountDownLatch(1);

  /** By reflection, since the compiler's warning about {@code sun.misc} cannot be turned off. */
  StopSignal() {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      var countDown =
          MethodHandles.publicLookup()
              .bind(received, "countDown", MethodType.methodType(void.class));
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(countDown, 0, signal));
      for (String name : List.of("TERM", "INT")) {
        signal
            .getMethod("handle", signal, handlerType)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(StopSignal.class)
          .warn(
              "This JVM cannot catch signals, so one will cut off requests under way: {}",
              e.toString());
    }
  }

  void await() throws InterruptedException {
    received.await();
  }
}
