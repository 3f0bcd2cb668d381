package dev.doorbuster.server.sheet;

import java.io.IOException;
import java.util.List;

/** Writes records in one format, keeping no more than a page of them. */
interface RowWriter<T> {
  void write(List<T> page) throws IOException;

  /** Completes the file. After a failure it is not called, so a workbook stays unreadable. */
  void finish() throws IOException;
}
