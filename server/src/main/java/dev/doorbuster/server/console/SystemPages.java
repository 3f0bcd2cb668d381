package dev.doorbuster.server.console;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Status;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.http.LoggedChange;
import java.time.Duration;

/** The state of the ledger, of Redis, and of the delivery of events. */
final class SystemPages {
  /** A backlog older than this is not just a batch on its way. */
  static final Duration LATE = Duration.ofSeconds(30);

  private final Doorbuster doorbuster;

  SystemPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.forAnyScope().read("/console/status", visit -> visit.view("status").render());
    pages.read("/console/system", this::show);
    pages.form(
        "/console/subscriptions/:name/remove", visit -> removePage(visit).render(), this::remove);
    pages.form("/console/subscriptions/:name/move", this::showMove, this::move);
  }

  static String health(Status status) {
    return status.ledger() == Status.Ledger.SELLING ? "up" : Formats.word(status.ledger());
  }

  /** This page matters most while the ledger is down, so it does not wait for it then. */
  private Reply show(Visit visit) {
    Template view = visit.view("system");
    try {
      return view.with("backlogs", visit.status.ledgerUp() ? doorbuster.subscriptions() : null)
          .render();
    } catch (DoorbusterException unreadable) {
      return view.render();
    }
  }

  private Reply showMove(Visit visit) {
    visit.form().set("to", visit.query().text("to"));
    return movePage(visit).render();
  }

  private static Template movePage(Visit visit) {
    return visit.view("subscriptionMove").with("name", visit.param("name"));
  }

  private Reply move(Visit visit) {
    return visit.submit(
        form -> {
          String name = visit.param("name");
          String to = form.text("to");
          Note note = visit.note();
          form.check();
          boolean moved =
              new LoggedChange(LogAction.SUBSCRIPTION_MOVED, name, to, note)
                  .make(doorbuster.keys(), () -> doorbuster.receivers().move(name, to));
          return Reply.done("/console/system", moved ? "saved" : "repeated");
        },
        form -> movePage(visit));
  }

  private static Template removePage(Visit visit) {
    return visit.view("subscriptionRemove").with("name", visit.param("name"));
  }

  private Reply remove(Visit visit) {
    return visit.submit(
        form -> {
          try {
            String name = visit.param("name");
            new LoggedChange(LogAction.SUBSCRIPTION_REMOVED, name, null, visit.note())
                .run(doorbuster.keys(), () -> doorbuster.removeSubscription(name));
          } catch (DoorbusterException e) {
            // The second half of a double click finds nothing left to remove.
            if (e.code() != Code.NOT_FOUND) {
              throw e;
            }
            return Reply.done("/console/system", "repeated");
          }
          return Reply.done("/console/system", "deleted");
        },
        form -> removePage(visit));
  }
}
