package dev.doorbuster.internal.rules;

/** A command about something that was granted before. */
public interface FollowUp<R> extends Command<R> {
  @Override
  default Priority priority() {
    return Priority.FOLLOW_UP;
  }
}
