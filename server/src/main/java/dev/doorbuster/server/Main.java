package dev.doorbuster.server;

import dev.doorbuster.server.cli.Cli;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.security.Security;

/** Runs the command line. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Managed databases move their writer by DNS, and the JVM would keep the old answer for 30 s.
    Security.setProperty("networkaddress.cache.ttl", "2");
    Security.setProperty("networkaddress.cache.negative.ttl", "2");
    System.exit(
        Cli.run(args, System.getenv(), new FileOutputStream(FileDescriptor.out), System.err));
  }
}
