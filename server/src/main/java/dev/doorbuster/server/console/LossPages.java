package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Kind;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Status;
import java.util.ArrayList;
import java.util.List;

/** What a person decides after a failover: to give up on nodes, and to resume campaigns. */
final class LossPages {
  static final String LOST = "/console/lost";

  private static final int SHOWN_MAX = 100;
  private static final int SCAN_ROWS = 500;
  private static final int SCANS_MAX = 10;

  private final Doorbuster doorbuster;

  LossPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.form("/console/system/give-up", visit -> giveUpPage(ask(visit)).render(), this::giveUp);
    pages.form(LOST, visit -> lostPage(visit).render(), this::resume);
  }

  /** Tells whether the wait is one that only the silent nodes, or a person, can end. */
  static boolean canGiveUp(Status status) {
    return !silent(status).isEmpty()
        && status.incidents().stream().anyMatch(incident -> incident.endedAt() == null);
  }

  static List<String> silent(Status status) {
    return status.nodes().stream()
        .filter(node -> !node.reported())
        .map(LedgerStatus.Node::name)
        .toList();
  }

  /** Tells whether a campaign can go on. A wheel whose seed may have been shown must end first. */
  static boolean resumable(Campaign campaign) {
    return campaign.settings().kind() != Kind.DRAW || campaign.state() == CampaignState.ENDED;
  }

  private static Visit ask(Visit visit) {
    if (canGiveUp(visit.status)) {
      visit.form().ask("nodes", visit.t("giveUp.ask", String.join(", ", silent(visit.status))));
    }
    return visit;
  }

  private static Template giveUpPage(Visit visit) {
    return visit.view("giveUp");
  }

  private Reply giveUp(Visit visit) {
    return ask(visit)
        .submit(
            form -> {
              Note note = visit.note();
              form.check();
              return !canGiveUp(visit.status) || doorbuster.giveUp(note).isEmpty()
                  ? Reply.done("/console/system", "repeated")
                  : Reply.done(LOST, "givenUp");
            },
            form -> giveUpPage(visit));
  }

  private Template lostPage(Visit visit) {
    List<Campaign> lost = new ArrayList<>();
    String next = visit.query().optional("after");
    for (int scans = 0;
        scans == 0 || (next != null && scans < SCANS_MAX && lost.size() < SHOWN_MAX);
        scans++) {
      Page<Campaign> page = doorbuster.campaigns(Query.all().withLimit(SCAN_ROWS).withAfter(next));
      page.items().stream().filter(Campaign::lostCommits).forEach(lost::add);
      next = page.next();
    }
    return visit
        .view("lost")
        .with("campaigns", lost.subList(0, Math.min(lost.size(), SHOWN_MAX)))
        .with("next", lost.size() > SHOWN_MAX ? lost.get(SHOWN_MAX - 1).id() : next);
  }

  /** A campaign with rows that could not be reinstated stays as it is. */
  private Reply resume(Visit visit) {
    visit.form().ask("lost", visit.t("ask.lost"));
    return visit.submit(
        form -> {
          Note note = visit.note();
          form.check();
          boolean all = true;
          for (String field :
              form.names().stream()
                  .filter(name -> name.startsWith("campaign."))
                  .limit(SHOWN_MAX)
                  .toList()) {
            CampaignHandle handle = doorbuster.campaign(form.text(field));
            if (form.has("reinstate") && handle.reinstate(note).refused() > 0) {
              all = false;
            } else if (handle.get().lostCommits()) {
              handle.resume(note);
            }
          }
          return Reply.done(LOST, all ? "resumed" : "onlySomeResumed");
        },
        form -> lostPage(visit));
  }
}
