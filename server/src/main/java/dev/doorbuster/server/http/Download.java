package dev.doorbuster.server.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A response that is written as it is made, no faster than its reader takes it. */
public final class Download extends OutputStream {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int STALL_SECONDS_MAX = 30;

  /** Writes the content. Until it has written a chunk, it can still fail with an ordinary error. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * What a route offers for download.
   *
   * @param name must need no escaping
   * @param starting runs before the first byte is sent, so that a download that breaks off is
   *     logged
   */
  public record File(String contentType, String name, Content content, Runnable starting) {}

  private final HttpServerResponse response;
  private final File file;
  private Buffer chunk = Buffer.buffer();
  private @Nullable Future<Void> sending;

  private Download(HttpServerResponse response, File file) {
    this.response = response;
    this.file = file;
  }

  /**
   * Sends the content, blocking the calling thread. A failure before the first byte is thrown. One
   * after it cuts the connection, so that nobody takes half a file for a whole one.
   */
  public static void send(HttpServerResponse response, File file) {
    Download download = new Download(response, file);
    try {
      file.content.writeTo(download);
      download.sendChunk();
      response.end();
    } catch (IOException | RuntimeException e) {
      if (download.sending == null) {
        throw e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
      }
      LoggerFactory.getLogger(Download.class)
          .warn("The download of {} was cut short: {}", file.name, e.toString());
      response.reset();
    }
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    chunk.appendBytes(bytes, offset, length);
    if (chunk.length() >= CHUNK_BYTES) {
      sendChunk();
    }
  }

  /** Waits for the chunk before, so that one is on its way while the next is made. */
  private void sendChunk() throws IOException {
    if (sending == null) {
      file.starting.run();
      response
          .setChunked(true)
          .putHeader(HttpHeaders.CONTENT_TYPE, file.contentType)
          .putHeader("Content-Disposition", "attachment; filename=\"" + file.name + "\"");
    } else {
      await(sending);
    }
    sending = response.write(chunk);
    chunk = Buffer.buffer();
  }

  private static void await(Future<Void> write) throws IOException {
    try {
      write.toCompletionStage().toCompletableFuture().get(STALL_SECONDS_MAX, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new IOException("the reader has gone", e);
    } catch (TimeoutException e) {
      throw new IOException("the reader took nothing for " + STALL_SECONDS_MAX + " s", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the node is stopping", e);
    }
  }
}
