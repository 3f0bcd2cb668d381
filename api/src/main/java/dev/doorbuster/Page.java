package dev.doorbuster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list. A page can be short, or even empty, and still have a next one. */
public interface Page<T> {
  /** Returns the rows. */
  List<T> items();

  /** Returns the cursor for {@link Query#withAfter}, or null at the end. */
  @Nullable String next();
}
