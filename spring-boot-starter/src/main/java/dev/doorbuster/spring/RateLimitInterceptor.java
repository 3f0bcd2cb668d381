package dev.doorbuster.spring;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.RateLimits;
import java.lang.reflect.Method;
import java.util.List;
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
    void pass(String key) {
      try {
        enforce(limiter.acquire(key, method.cost()));
      } catch (DoorbusterException e) {
        throw explain(e);
      }
    }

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

  /** A guard, and the key that one call has under it. */
  private record KeyedGuard(Guard guard, String key) {}

  // Advisors are made before other beans, so the limits are looked up at the first call.
  private final BeanFactory beans;
  private final Map<MethodClassKey, List<Guard>> guards = new ConcurrentHashMap<>();

  RateLimitInterceptor(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    List<KeyedGuard> checks =
        guards(call).stream()
            .map(guard -> new KeyedGuard(guard, guard.method().key(call.getArguments())))
            .toList();
    // By name, since the application may have no Reactor.
    switch (call.getMethod().getReturnType().getName()) {
      case "reactor.core.publisher.Mono" -> {
        return Reactive.mono(checks, call);
      }
      case "reactor.core.publisher.Flux" -> {
        return Reactive.flux(checks, call);
      }
      default -> {
        for (KeyedGuard check : checks) {
          check.guard().pass(check.key());
        }
        return call.proceed();
      }
    }
  }

  private List<Guard> guards(MethodInvocation call) {
    Class<?> type = AopUtils.getTargetClass(Objects.requireNonNull(call.getThis()));
    MethodClassKey id = new MethodClassKey(call.getMethod(), type);
    List<Guard> found = guards.get(id);
    if (found == null) {
      Method method = AopUtils.getMostSpecificMethod(call.getMethod(), type);
      RateLimits limits = beans.getBean(RateLimits.class);
      found =
          LimitedMethod.allOf(method, new BeanFactoryResolver(beans)).stream()
              .map(limited -> new Guard(limited, limits.limiter(limited.policy())))
              .toList();
      guards.put(id, found);
    }
    return found;
  }

  private static final class Reactive {
    static Object mono(List<KeyedGuard> checks, MethodInvocation call) {
      return permits(checks).then(Mono.defer(() -> Mono.from(proceed(call))));
    }

    static Object flux(List<KeyedGuard> checks, MethodInvocation call) {
      return permits(checks).thenMany(Flux.defer(() -> proceed(call)));
    }

    private static Flux<Decision> permits(List<KeyedGuard> checks) {
      return Flux.fromIterable(checks).concatMap(check -> permit(check.guard(), check.key()));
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
