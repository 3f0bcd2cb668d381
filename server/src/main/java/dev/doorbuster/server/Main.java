package dev.doorbuster.server;

import dev.doorbuster.server.cli.Cli;
import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Runs the command line. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        Cli.run(args, System.getenv(), new FileOutputStream(FileDescriptor.out), System.err));
  }
}
