package dev.doorbuster.spring;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Policies;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotationPredicates;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.expression.BeanResolver;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.ClassUtils;

/** One of a method's {@link RateLimited}, checked and ready to give each call its key. */
final class LimitedMethod {
  private static final String SHARED_KEY = "*";

  private final Method method;
  private final RateLimited annotation;
  private final @Nullable SpelExpression key;
  private final Map<String, Integer> parameters = new HashMap<>();

  // Each call's context borrows this one's accessors, and so their caches.
  private final StandardEvaluationContext template = new StandardEvaluationContext();

  /** Throws if the annotation could not work as written. */
  private LimitedMethod(Method method, RateLimited annotation, BeanResolver beans) {
    this.method = method;
    this.annotation = annotation;
    if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
      throw invalid("cannot work on a private, static or final method");
    }
    if (annotation.cost() < 1) {
      throw invalid("has cost " + annotation.cost() + "; the least is 1");
    }
    try {
      key =
          annotation.key().isBlank() ? null : new SpelExpressionParser().parseRaw(annotation.key());
    } catch (ParseException e) {
      throw invalid("has a key that cannot be read: " + e.getMessage());
    }
    if (key != null) {
      findParameters(key.getAST());
    }
    template.setBeanResolver(beans);
    // Made on first use, and without a lock: so make them now.
    template.applyDelegatesTo(new StandardEvaluationContext());
  }

  /**
   * Returns the method's limits in order. Its own take the place of those that it would inherit.
   */
  static List<LimitedMethod> allOf(Method method, BeanResolver beans) {
    return MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY).stream(
            RateLimited.class)
        .filter(MergedAnnotationPredicates.firstRunOf(MergedAnnotation::getAggregateIndex))
        .map(found -> new LimitedMethod(method, found.synthesize(), beans))
        .toList();
  }

  String policy() {
    return annotation.policy();
  }

  Guard guard(Policies policies, @Nullable Object[] arguments) {
    return new Guard(policy(), policies.limiter(policy()), key(arguments), annotation.cost());
  }

  private String key(@Nullable Object[] arguments) {
    if (key == null) {
      return SHARED_KEY;
    }
    StandardEvaluationContext context = new StandardEvaluationContext();
    template.applyDelegatesTo(context);
    parameters.forEach((name, index) -> context.setVariable(name, arguments[index]));
    String text = Objects.toString(key.getValue(context), "");
    return text.isEmpty() ? SHARED_KEY : text;
  }

  /** A misspelt name would be null, and so put every caller on one count. */
  private void findParameters(SpelNode node) {
    if (node instanceof VariableReference) {
      String name = node.toStringAST().substring(1);
      if (!name.equals("this") && !name.equals("root")) {
        parameters.put(name, indexOf(name));
      }
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      findParameters(node.getChild(i));
    }
  }

  private int indexOf(String name) {
    String[] names = new DefaultParameterNameDiscoverer().getParameterNames(method);
    for (int i = 0; i < method.getParameterCount(); i++) {
      if (names != null && name.equals(names[i])) {
        return i;
      }
    }
    if (name.matches("[pa]\\d{1,3}")
        && Integer.parseInt(name.substring(1)) < method.getParameterCount()) {
      return Integer.parseInt(name.substring(1));
    }
    throw invalid(
        "has #%s in its key, which is not a parameter%s"
            .formatted(name, names == null ? ": compile with -parameters, or write #p0" : ""));
  }

  private DoorbusterException invalid(String problem) {
    return DoorbusterException.invalid(toString(), problem);
  }

  @Override
  public String toString() {
    return "@RateLimited on " + ClassUtils.getQualifiedMethodName(method);
  }
}
