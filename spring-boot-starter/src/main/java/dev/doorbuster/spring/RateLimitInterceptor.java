package dev.doorbuster.spring;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.RateLimits;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.core.MethodClassKey;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Asks the limiter before each call to a {@link RateLimited} method. */
final class RateLimitInterceptor implements MethodInterceptor {
  private record Guard(LimitedMethod method, Limiter limiter) {
    void enforce(Decision decision) {
      if (!decision.allowed()) {
        throw new RateLimitedException(method.policy(), decision);
      }
    }

    RuntimeException explain(DoorbusterException e) {
      return e.code() == Code.UNAVAILABLE
          ? new RateLimitUnavailableException(method.policy(), e)
          : e;
    }
  }

  // Advisors are made before other beans, so the limits are looked up at the first call.
  private final BeanFactory beans;
  private final Map<MethodClassKey, Guard> guards = new ConcurrentHashMap<>();

  RateLimitInterceptor(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Guard guard = guard(call);
    String key = guard.method().key(call.getArguments());
    // By name, since the application may have no Reactor.
    switch (call.getMethod().getReturnType().getName()) {
      case "reactor.core.publisher.Mono" -> {
        return Reactive.mono(guard, key, call);
      }
      case "reactor.core.publisher.Flux" -> {
        return Reactive.flux(guard, key, call);
      }
      default -> {
        try {
          guard.enforce(guard.limiter().acquire(key, guard.method().cost()));
        } catch (DoorbusterException e) {
          throw guard.explain(e);
        }
        return call.proceed();
      }
    }
  }

  private Guard guard(MethodInvocation call) {
    Class<?> type = AopUtils.getTargetClass(Objects.requireNonNull(call.getThis()));
    MethodClassKey id = new MethodClassKey(call.getMethod(), type);
    Guard guard = guards.get(id);
    if (guard == null) {
      Method method = AopUtils.getMostSpecificMethod(call.getMethod(), type);
      LimitedMethod limited = new LimitedMethod(method, new BeanFactoryResolver(beans));
      guard = new Guard(limited, beans.getBean(RateLimits.class).limiter(limited.policy()));
      guards.put(id, guard);
    }
    return guard;
  }

  private static final class Reactive {
    static Object mono(Guard guard, String key, MethodInvocation call) {
      return permit(guard, key).then(Mono.defer(() -> Mono.from(proceed(call))));
    }

    static Object flux(Guard guard, String key, MethodInvocation call) {
      return permit(guard, key).thenMany(Flux.defer(() -> proceed(call)));
    }

    private static Mono<Decision> permit(Guard guard, String key) {
      return Mono.fromFuture(
              () -> guard.limiter().acquireAsync(key, guard.method().cost()).toCompletableFuture(),
              /* suppressCancel= */ true)
          .onErrorMap(DoorbusterException.class, guard::explain)
          .doOnNext(guard::enforce);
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
