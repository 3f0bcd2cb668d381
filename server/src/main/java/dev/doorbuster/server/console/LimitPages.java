package dev.doorbuster.server.console;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.json.PolicyJson;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.server.http.LoggedChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rate-limit policies, their counts and their keys. */
final class LimitPages {
  record Row(Policy policy, LocalLimiter.Counts counts) {
    /** A call that fails for want of Redis is refused too, as its caller sees it. */
    long refused() {
      return counts.refused() + counts.unavailable();
    }
  }

  private final RateLimits limits;
  private final AccessKeys log;

  LimitPages(RateLimits limits, AccessKeys log) {
    this.limits = limits;
    this.log = log;
  }

  void addTo(PageRouter pages) {
    String base = "/console/limits/:id";
    pages.read("/console/limits", this::list);
    pages.read(base, this::show);
    pages.form("/console/new-policy", visit -> visit.view("policyForm").render(), this::create);
    pages.form(base + "/edit", this::showEdit, this::edit);
    pages.form(
        base + "/delete",
        visit -> visit.view("policyDelete").with("id", policy(visit).id()).render(),
        this::delete);
    pages.change(base + "/reset", this::reset);
  }

  /** Limits work while the ledger is down, and so do the pages that only look at them. */
  private List<Policy> policies(Visit visit) {
    try {
      return visit.status.ledgerUp() ? limits.list() : limits.inForce();
    } catch (DoorbusterException e) {
      return limits.inForce();
    }
  }

  private Policy policy(Visit visit) {
    return policies(visit).stream()
        .filter(policy -> policy.id().equals(visit.param("id")))
        .findFirst()
        .orElseThrow(() -> DoorbusterException.of(Code.NOT_FOUND, "there is no such policy"));
  }

  private Reply list(Visit visit) {
    List<Row> rows =
        policies(visit).stream()
            .map(policy -> new Row(policy, limits.limiter(policy.id()).counts()))
            .toList();
    return visit.view("limits").with("rows", rows).render();
  }

  private Reply show(Visit visit) {
    Policy policy = policy(visit);
    LocalLimiter limiter = limits.limiter(policy.id());
    Template view = visit.view("policy").with("row", new Row(policy, limiter.counts()));
    String key = visit.query().optional("key");
    return (key == null
            ? view
            : visit
                .query()
                .judged("key", () -> view.with("standing", KeyStanding.of(limiter, key)), view))
        .render();
  }

  private Reply create(Visit visit) {
    return visit.submit(
        form -> {
          Policy wanted = PolicyFields.read(form, form.id("id"));
          try {
            return Reply.done(
                Links.policy(wanted.id()), save(visit, null, wanted) ? "created" : "existed");
          } catch (DoorbusterException e) {
            form.failIf(e, Code.ALREADY_EXISTS, "id", "error.taken");
            throw e;
          }
        },
        form -> visit.view("policyForm"));
  }

  private Reply showEdit(Visit visit) {
    PolicyFields.fill(visit.form(), policy(visit));
    return editPage(visit).render();
  }

  private Reply edit(Visit visit) {
    return visit.submit(
        form -> {
          Policy current = policy(visit);
          Policy wanted = PolicyFields.read(form, current.id());
          if (!wanted.equals(current)
              && !PolicyFields.revision(current).equals(form.text("revision"))) {
            throw new DoorbusterException(
                Code.STALE, "the policy was edited after this form was opened");
          }
          Consequences.ask(visit, current, wanted);
          form.check();
          return Reply.done(
              Links.policy(wanted.id()), save(visit, current, wanted) ? "saved" : "unchanged");
        },
        form -> editPage(visit));
  }

  private boolean save(Visit visit, @Nullable Policy current, Policy wanted) {
    return new LoggedChange(
            LogAction.POLICY_SET, wanted.id(), PolicyJson.text(wanted), visit.note())
        .make(log, () -> limits.replace(current, wanted));
  }

  private static Template editPage(Visit visit) {
    return visit.view("policyForm").with("editing", visit.param("id"));
  }

  private Reply delete(Visit visit) {
    String id = visit.param("id");
    boolean deleted =
        new LoggedChange(LogAction.POLICY_DELETED, id, null, visit.note())
            .make(log, () -> limits.delete(id));
    return Reply.done("/console/limits", deleted ? "deleted" : "repeated");
  }

  private Reply reset(Visit visit) {
    String key = visit.query().text("key");
    String what = "reset";
    try {
      limits.limiter(visit.param("id")).reset(key);
    } catch (DoorbusterException e) {
      if (e.code() != Code.UNAVAILABLE) {
        throw e;
      }
      what = "onlyHere";
    }
    log.record(LogAction.LIMIT_RESET, visit.param("id"), key, visit.note());
    return Reply.done(Links.with(Links.policy(visit.param("id")), "key", key), what);
  }
}
