package dev.doorbuster.internal.delivery;

import dev.doorbuster.internal.delivery.Cursors.Behind;
import org.jspecify.annotations.Nullable;

/** One campaign with undelivered events. It has at most one batch under way. */
final class CampaignDelivery {
  Behind place;
  int failures;
  long dueNanos;
  long startedNanos;

  /** The end of the batch that failed, so that its retry is the same batch; else 0. */
  long repeatUpTo;

  private @Nullable Thread handling;

  CampaignDelivery(Behind place) {
    this.place = place;
  }

  synchronized void enterHandler() {
    handling = Thread.currentThread();
  }

  /** Clears an interrupt that was meant for the handler, so that it cannot hit what comes next. */
  synchronized void leaveHandler() {
    handling = null;
    Thread.interrupted();
  }

  synchronized void interruptHandler() {
    if (handling != null && !handling.equals(Thread.currentThread())) {
      handling.interrupt();
    }
  }
}
