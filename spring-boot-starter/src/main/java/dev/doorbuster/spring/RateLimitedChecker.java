package dev.doorbuster.spring;

import dev.doorbuster.limit.Policies;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds mistakes in {@link RateLimited} at the start, rather than at the first call. */
final class RateLimitedChecker implements BeanPostProcessor, SmartInitializingSingleton {
  private static final Logger log = LoggerFactory.getLogger(RateLimitedChecker.class);

  private final BeanFactory beans;
  private final Set<Class<?>> checked = ConcurrentHashMap.newKeySet();
  private final Map<String, LimitedMethod> byPolicy = new ConcurrentHashMap<>();

  RateLimitedChecker(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    Class<?> type = ClassUtils.getUserClass(bean);
    if (!type.getName().startsWith("org.springframework.") && checked.add(type)) {
      ReflectionUtils.doWithMethods(
          type,
          method ->
              LimitedMethod.allOf(method, new BeanFactoryResolver(beans))
                  .forEach(limited -> byPolicy.put(limited.policy(), limited)),
          ReflectionUtils.USER_DECLARED_METHODS);
    }
    return bean;
  }

  @Override
  public void afterSingletonsInstantiated() {
    byPolicy.forEach((policy, method) -> expect(beans.getBean(Policies.class), policy, method));
  }

  /** Only a warning, since code or an operator may put the policy later. */
  static void expect(Policies policies, String policy, Object user) {
    if (policies.get(policy).isEmpty()) {
      log.warn(
          "{} names the policy \"{}\", which does not exist. Calls will fail until it does:"
              + " add it under doorbuster.limits",
          user,
          policy);
    }
  }
}
