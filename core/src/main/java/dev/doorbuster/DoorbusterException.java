package dev.doorbuster;

import org.jspecify.annotations.Nullable;

/**
 * Bad input, a fault, or an operator's change that cannot be made. A buyer's refusal is never
 * thrown: it is a {@link Refused}.
 */
public final class DoorbusterException extends RuntimeException {
  private final Code code;
  private final @Nullable String field;

  /** Makes an exception whose message names the cause. */
  public DoorbusterException(Code code, String detail) {
    this(code, null, detail, null);
  }

  /** Makes an exception that keeps the fault behind it. */
  public DoorbusterException(Code code, String detail, @Nullable Throwable cause) {
    this(code, null, detail, cause);
  }

  private DoorbusterException(
      Code code, @Nullable String field, String detail, @Nullable Throwable cause) {
    // An overloaded node makes these by the thousand, and their traces would all be the same.
    super(detail, cause, true, code != Code.UNAVAILABLE);
    this.code = code;
    this.field = field;
  }

  /** Returns an {@link Code#INVALID} whose message is the field's name followed by the problem. */
  public static DoorbusterException invalid(String field, String problem) {
    return new DoorbusterException(Code.INVALID, field, field + " " + problem, null);
  }

  /** Returns the stable code. */
  public Code code() {
    return code;
  }

  /** Returns the field at fault, for bad input that has one. */
  public @Nullable String field() {
    return field;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
