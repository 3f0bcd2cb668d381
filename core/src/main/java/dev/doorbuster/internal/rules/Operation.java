package dev.doorbuster.internal.rules;

/** An operator's change. */
public interface Operation<R> extends Command<R> {
  @Override
  default Priority priority() {
    return Priority.OPERATOR;
  }
}
