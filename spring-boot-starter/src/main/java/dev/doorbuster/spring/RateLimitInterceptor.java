package dev.doorbuster.spring;

import dev.doorbuster.limit.Policies;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.core.MethodClassKey;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Asks the limiter before each call to a {@link RateLimited} method. */
final class RateLimitInterceptor implements MethodInterceptor {
  // Advisors are made before other beans, so the limits are looked up at the first call.
  private final BeanFactory beans;
  private final Supplier<Policies> policies;
  private final Map<MethodClassKey, List<LimitedMethod>> known = new ConcurrentHashMap<>();

  RateLimitInterceptor(BeanFactory beans) {
    this.beans = beans;
    this.policies = SingletonSupplier.of(() -> beans.getBean(Policies.class));
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    List<Guard> guards =
        limits(call).stream()
            .map(limit -> limit.guard(policies.get(), call.getArguments()))
            .toList();
    // By name, since the application may have no Reactor.
    switch (call.getMethod().getReturnType().getName()) {
      case "reactor.core.publisher.Mono" -> {
        return Reactive.mono(guards, call);
      }
      case "reactor.core.publisher.Flux" -> {
        return Reactive.flux(guards, call);
      }
      default -> {
        guards.forEach(Guard::pass);
        return call.proceed();
      }
    }
  }

  private List<LimitedMethod> limits(MethodInvocation call) {
    Class<?> type = AopUtils.getTargetClass(Objects.requireNonNull(call.getThis()));
    return known.computeIfAbsent(
        new MethodClassKey(call.getMethod(), type),
        id ->
            LimitedMethod.allOf(
                AopUtils.getMostSpecificMethod(call.getMethod(), type),
                new BeanFactoryResolver(beans)));
  }

  private static final class Reactive {
    static Object mono(List<Guard> guards, MethodInvocation call) {
      return Guard.Reactive.pass(guards).then(Mono.defer(() -> Mono.from(proceed(call))));
    }

    static Object flux(List<Guard> guards, MethodInvocation call) {
      return Guard.Reactive.pass(guards).thenMany(Flux.defer(() -> proceed(call)));
    }

    private static Publisher<?> proceed(MethodInvocation call) {
      try {
        // A clone, so that a second subscription passes through the inner advice again.
        Object result = ((ProxyMethodInvocation) call).invocableClone().proceed();
        return result == null ? Mono.empty() : (Publisher<?>) result;
      } catch (Throwable e) {
        return Mono.error(e);
      }
    }
  }
}
