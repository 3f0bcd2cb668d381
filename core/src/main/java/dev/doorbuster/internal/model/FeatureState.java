package dev.doorbuster.internal.model;

import java.util.Map;

/** What one feature keeps track of in a campaign's row. */
public interface FeatureState {
  /**
   * Returns the values to store, under names that no other feature uses: none while it is as it
   * starts.
   */
  Map<String, Object> fields();
}
