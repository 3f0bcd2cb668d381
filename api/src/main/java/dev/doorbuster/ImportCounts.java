package dev.doorbuster;

/** What an import of claims did, or would do. */
public interface ImportCounts {
  /** Returns how many claims were new. */
  long imported();

  /** Returns how many were known already. */
  long skipped();
}
