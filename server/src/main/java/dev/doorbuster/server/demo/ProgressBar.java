package dev.doorbuster.server.demo;

import java.io.PrintWriter;
import java.util.function.IntConsumer;

/** A bar that only grows to the right, so that it reads the same in a terminal and in a log. */
final class ProgressBar implements IntConsumer {
  private static final int WIDTH = 50;

  private final PrintWriter out;
  private final int total;
  private int drawn;

  ProgressBar(PrintWriter out, int total) {
    this.out = out;
    this.total = total;
    out.println("0%" + " ".repeat(WIDTH - 4) + "100%");
    out.print("[");
    out.flush();
  }

  @Override
  public void accept(int done) {
    int length = (int) ((long) WIDTH * done / total);
    if (length > drawn) {
      out.print("#".repeat(length - drawn));
      drawn = length;
      if (length == WIDTH) {
        out.println("]");
      }
      out.flush();
    }
  }
}
