package dev.doorbuster.server.sheet;

import dev.doorbuster.Claim;
import java.io.IOException;
import java.util.List;

/** Writes claims in one format, keeping no more than a page of them. */
interface ClaimWriter {
  void write(List<Claim> page) throws IOException;

  /** Completes the file. After a failure it is not called, so a workbook stays unreadable. */
  void finish() throws IOException;
}
