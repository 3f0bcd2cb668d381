package dev.doorbuster;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bad input, a fault, or an operator's change that cannot be made. A buyer's refusal is never
 * thrown: it is a {@link Refused}.
 */
@SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency for every user.
public final class DoorbusterException extends RuntimeException {
  private final Code code;
  private final @Nullable String field;
  private final String pattern;
  private final List<String> arguments;

  /** Makes an exception whose message names the cause. */
  public DoorbusterException(Code code, String detail) {
    this(code, detail, null);
  }

  /** Makes an exception that keeps the fault behind it. */
  public DoorbusterException(Code code, String detail, @Nullable Throwable cause) {
    this(code, null, detail, List.of(), cause);
  }

  private DoorbusterException(
      Code code,
      @Nullable String field,
      String pattern,
      List<String> arguments,
      @Nullable Throwable cause) {
    // An overloaded node makes these by the thousand, and their traces would all be the same.
    super(
        (field == null ? "" : field + " ")
            + (arguments.isEmpty() ? pattern : pattern.formatted(arguments.toArray())),
        cause,
        true,
        code != Code.UNAVAILABLE);
    this.code = code;
    this.field = field;
    this.pattern = pattern;
    this.arguments = arguments;
  }

  /** Returns an exception whose message is the pattern, with an argument for each {@code %s}. */
  public static DoorbusterException of(Code code, String pattern, @Nullable Object... arguments) {
    return new DoorbusterException(code, null, pattern, texts(arguments), null);
  }

  /** Like {@link #of(Code, String, Object...)}, keeping the fault behind it. */
  public static DoorbusterException of(
      Code code, Throwable cause, String pattern, @Nullable Object... arguments) {
    return new DoorbusterException(code, null, pattern, texts(arguments), cause);
  }

  /** Returns an {@link Code#INVALID} whose message is the field's name followed by the problem. */
  public static DoorbusterException invalid(String field, String problem) {
    return new DoorbusterException(Code.INVALID, field, problem, List.of(), null);
  }

  /** Like {@link #invalid(String, String)}, with an argument for each {@code %s} of the problem. */
  public static DoorbusterException invalid(
      String field, String pattern, @Nullable Object... arguments) {
    return new DoorbusterException(Code.INVALID, field, pattern, texts(arguments), null);
  }

  private static List<String> texts(@Nullable Object[] arguments) {
    return Arrays.stream(arguments).map(argument -> "" + argument).toList();
  }

  /** Returns the stable code. */
  public Code code() {
    return code;
  }

  /** Returns the field at fault, for bad input that has one. */
  public @Nullable String field() {
    return field;
  }

  /**
   * Returns the message without the field's name, and with {@code %s} for each argument: the key by
   * which to translate it. Its wording may change from one release to the next.
   */
  public String pattern() {
    return pattern;
  }

  /** Returns the values that the message quotes. */
  public List<String> arguments() {
    return arguments;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
