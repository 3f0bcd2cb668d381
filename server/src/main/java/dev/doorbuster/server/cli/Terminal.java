package dev.doorbuster.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintWriter;

/** Where a command writes: results to standard output, and all else to standard error. */
final class Terminal {
  /** For files. Unlike a {@link PrintStream}, it reports a full disk. */
  final OutputStream bytes;

  final PrintWriter out;
  final PrintWriter err;

  Terminal(OutputStream out, OutputStream err) {
    this.bytes = out;
    this.out = new PrintWriter(out, true, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
  }
}
