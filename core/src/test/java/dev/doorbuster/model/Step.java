package dev.doorbuster.model;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Settings;

/** One thing that can happen to a campaign. A claim is named by its user and key. */
sealed interface Step {
  record Buy(String user, String key, String item, int quantity) implements Step {}

  record Spin(String user, String key) implements Step {}

  record Give(String user, String key, int count) implements Step {}

  record Confirm(String user, String key, boolean ifAvailable) implements Step {}

  record Cancel(String user, String key, boolean refund) implements Step {}

  record Adjust(String key, String item, long delta, Long expectedStock) implements Step {
    AdjustmentRequest request() {
      return expectedStock == null
          ? AdjustmentRequest.delta(item, delta, key)
          : AdjustmentRequest.compareAndSet(item, expectedStock, expectedStock + delta, key);
    }
  }

  record Edit(Settings settings) implements Step {}

  record LimitItem(String item, Long userLimit) implements Step {}

  enum Switch implements Step {
    PAUSE,
    RESUME,
    END
  }
}
