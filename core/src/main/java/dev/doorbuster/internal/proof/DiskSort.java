package dev.doorbuster.internal.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Sorts more lines than the heap holds: sorted runs go to temporary files, which are merged. */
final class DiskSort implements Closeable {
  /** Takes the lines in order. */
  interface Sink {
    void accept(String line) throws IOException;
  }

  private record Head(String line, BufferedReader rest) {}

  private final int heapLinesMax;
  private final List<String> lines = new ArrayList<>();
  private final List<FileChannel> runs = new ArrayList<>();

  DiskSort(int heapLinesMax) {
    this.heapLinesMax = heapLinesMax;
  }

  void add(String line) throws IOException {
    if (lines.size() == heapLinesMax) {
      spill();
    }
    lines.add(line);
  }

  void drain(Sink sink) throws IOException {
    spill();
    PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::line));
    for (FileChannel run : runs) {
      advance(heads, new BufferedReader(Channels.newReader(run.position(0), UTF_8)));
    }
    while (!heads.isEmpty()) {
      Head first = heads.remove();
      sink.accept(first.line);
      advance(heads, first.rest);
    }
  }

  private static void advance(PriorityQueue<Head> heads, BufferedReader run) throws IOException {
    String line = run.readLine();
    if (line != null) {
      heads.add(new Head(line, run));
    }
  }

  private void spill() throws IOException {
    FileChannel run =
        FileChannel.open(
            Files.createTempFile("doorbuster-proof", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    runs.add(run);
    lines.sort(null);
    Writer out = Channels.newWriter(run, UTF_8);
    for (String line : lines) {
      out.write(line + "\n");
    }
    out.flush();
    lines.clear();
  }

  @Override
  public void close() throws IOException {
    for (FileChannel run : runs) {
      run.close();
    }
  }
}
