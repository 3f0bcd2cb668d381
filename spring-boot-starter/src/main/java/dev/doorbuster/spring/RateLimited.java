package dev.doorbuster.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean's method only if a rate-limit policy allows the call. Otherwise it throws {@link
 * RateLimitedException}, which a web application answers with 429 and {@code Retry-After}.
 *
 * <p>As with {@code @Transactional}, a bean's call to its own method is not seen. A method that
 * returns {@code Mono} or {@code Flux} is checked at each subscription, without blocking.
 *
 * <p>Several on one method are checked in order. The first refusal ends the call, and what the
 * earlier ones spent stays spent.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Repeatable(RateLimited.List.class)
public @interface RateLimited {
  /** The policy's id, as under {@code doorbuster.limits}. */
  String policy();

  /**
   * Whose count to spend from: an expression over the method's parameters ({@code #user}, {@code
   * #form.email}, {@code #p0}) and beans ({@code @tenants.current()}). With none, all callers share
   * one count. So do those whose key is null or empty.
   */
  String key() default "";

  /** How much one call spends. */
  int cost() default 1;

  /** Holds the annotations of a method that has several. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
  @interface List {
    /** The annotations, in the order in which they are checked. */
    RateLimited[] value();
  }
}
