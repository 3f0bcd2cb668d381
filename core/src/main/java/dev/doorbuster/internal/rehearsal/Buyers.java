package dev.doorbuster.internal.rehearsal;

import java.io.IOException;
import java.util.List;

/** How the buyers of a rehearsal reach its node. Each method sends a wave, and waits for it. */
public interface Buyers extends AutoCloseable {
  /** How many ask at once. */
  int WAVE = 128;

  /** Returns the ids of the claims that these users were granted. */
  List<String> claim(String sale, String item, List<String> users) throws IOException;

  void confirm(String sale, List<String> claims) throws IOException;

  void cancel(String sale, List<String> claims) throws IOException;

  void draw(String wheel, List<String> users) throws IOException;

  /** Follows each campaign, so that the next begins with new connections. */
  @Override
  default void close() throws IOException {}
}
