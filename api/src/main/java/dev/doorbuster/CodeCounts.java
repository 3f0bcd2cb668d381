package dev.doorbuster;

/** What a load of codes did. */
public interface CodeCounts {
  /** Returns how many codes went on sale. */
  long added();

  /** Returns how many were passed over, as the campaign or the load itself had them already. */
  long duplicates();
}
