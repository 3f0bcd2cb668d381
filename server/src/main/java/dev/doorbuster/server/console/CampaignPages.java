package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.console.Outlook.Stage;
import dev.doorbuster.server.http.LoggedChange;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The list of campaigns, and watching and steering one. */
final class CampaignPages {
  private static final int CAMPAIGNS_A_PAGE = 20;
  private static final int CHART_SECONDS = 92;

  private final Doorbuster doorbuster;
  private final LatencyLog latencies;
  private final Semaphore audits = new Semaphore(1);

  CampaignPages(Doorbuster doorbuster, LatencyLog latencies) {
    this.doorbuster = doorbuster;
    this.latencies = latencies;
  }

  void addTo(PageRouter pages) {
    String base = "/console/campaigns/:id";
    pages.forAnyScope().read("/", this::list);
    pages.read(base, this::overview);
    pages.read(base + "/series", this::series);
    pages.read(base + "/history", this::history);
    pages.read(base + "/audit", this::audit);
    pages.change(base + "/pause", visit -> steer(visit, CampaignHandle::pause, "paused"));
    pages.form(base + "/resume", this::showResume, this::resume);
    pages.form(base + "/pause-for", visit -> ask(visit, "pause").render(), this::pauseFor);
    pages.form(base + "/end", this::showEnd, this::end);
    pages.form(base + "/delete", visit -> ask(visit, "delete").render(), this::delete);
  }

  /** Returns how often a page should refresh: less often the more items each refresh reads. */
  static int refreshMillis(List<Campaign> shown) {
    int items = shown.stream().mapToInt(campaign -> campaign.items().size()).sum();
    return 1_000 + Math.min(items, 30_000) / 2;
  }

  /** Returns the tabs after the overview: only those that this campaign has a use for. */
  static List<String> tabs(Visit visit, Campaign campaign) {
    boolean running = campaign.state() != CampaignState.ENDED;
    List<String> tabs = new ArrayList<>(List.of("report", "claims"));
    if (LinePages.hasLine(campaign)) {
      tabs.add("line");
    }
    if (campaign.items().stream().anyMatch(Timeline::isOn)
        || !campaign.settings().earlyAccess().isEmpty()) {
      tabs.add("timeline");
    }
    if (running && campaign.settings().kind() == Kind.DRAW) {
      tabs.add("forecast");
    }
    tabs.addAll(List.of("history", "audit"));
    if (running && visit.admin()) {
      tabs.add("settings");
    }
    return tabs;
  }

  private LocalCampaign handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Reply list(Visit visit) {
    String search = visit.query().optional("q");
    CampaignState state = visit.query().choice("state", CampaignState.class);
    Query paging =
        visit
            .paging(CAMPAIGNS_A_PAGE)
            .withCampaigns(visit.caller().campaigns())
            .withCampaignState(state)
            .withLiveFirst(true);
    Page<Campaign> page =
        search == null ? doorbuster.campaigns(paging) : doorbuster.campaigns(search, paging);
    return visit.view("campaigns").with("page", page).render();
  }

  private Reply overview(Visit visit) {
    Campaign campaign = handle(visit).get();
    String search = visit.query().text("q").toLowerCase(Locale.ROOT);
    List<Item> found =
        campaign.items().stream()
            .filter(
                item ->
                    String.join(
                            "\n",
                            item.id(),
                            Formats.name(item),
                            String.join("\n", item.spec().tags()))
                        .toLowerCase(Locale.ROOT)
                        .contains(search))
            .toList();
    return visit
        .view("campaign")
        .with("c", campaign)
        .with("pause", pauseInForce(handle(visit), campaign))
        .with("room", campaign.settings().room() == null ? null : handle(visit).roomStatus())
        .with("items", ListPage.of(found, visit.pageNumber()))
        .render();
  }

  private static @Nullable Event pauseInForce(LocalCampaign handle, Campaign campaign) {
    return campaign.state() == CampaignState.PAUSED ? handle.lastPause().orElse(null) : null;
  }

  private Reply series(Visit visit) {
    LocalCampaign handle = handle(visit);
    Instant now = handle.availability().now();
    JsonArray seconds = new JsonArray();
    for (Report.Point point : handle.timeline(now.minusSeconds(CHART_SECONDS), now)) {
      seconds.add(
          JsonObject.of(
              "at",
              point.at().getEpochSecond(),
              "grants",
              point.grants(),
              "refusals",
              point.refusals()));
    }
    JsonObject series =
        new JsonObject()
            .put("ledgerNow", now.getEpochSecond())
            .put("seconds", seconds)
            .put("nodeNow", Instant.now().getEpochSecond())
            .put("latencies", latencies.watch(handle));
    return Reply.of(200, "application/json", series.encode());
  }

  private Reply history(Visit visit) {
    LocalCampaign handle = handle(visit);
    return visit
        .view("history")
        .with("c", handle.get())
        .with(
            "page",
            History.read(handle, visit.paging(ListPage.ROWS_MAX), !visit.query().has("each")))
        .with("changes", handle.userHistory(visit.paging(ListPage.ROWS_MAX, "changesAfter")))
        .render();
  }

  private Reply audit(Visit visit) {
    LocalCampaign handle = handle(visit);
    Template view = visit.view("audit").with("c", handle.get());
    if (!visit.query().has("run")) {
      return view.render();
    }
    // A recount holds a worker and a connection for as long as it takes.
    if (!audits.tryAcquire()) {
      return visit.error(503, "audit.busy");
    }
    try {
      return view.with("audit", handle.audit()).render();
    } finally {
      audits.release();
    }
  }

  private Template ask(Visit visit, String action) {
    return visit.view("confirm").with("c", handle(visit).get()).with("action", action);
  }

  private Reply pauseFor(Visit visit) {
    return visit.submit(
        form -> steer(visit, CampaignHandle::pause, "paused"), form -> ask(visit, "pause"));
  }

  private Reply showResume(Visit visit) {
    Event pause = askBeforeResuming(visit);
    return resumePage(visit, pause).render();
  }

  private Reply resume(Visit visit) {
    askBeforeResuming(visit);
    return visit.submit(
        form -> {
          long seen = requireNonNullElse(form.whole("pause", 0, Long.MAX_VALUE), 0L);
          return steer(visit, (handle, note) -> handle.resume(seen, note), "resumed");
        },
        form -> resumePage(visit, pauseInForce(handle(visit), handle(visit).get())));
  }

  /** Returns the pause that would be undone. */
  private @Nullable Event askBeforeResuming(Visit visit) {
    Campaign campaign = handle(visit).get();
    Outlook before = Outlook.of(campaign);
    Event pause = pauseInForce(handle(visit), campaign);
    if (before.stage() == Stage.PAUSED) {
      Consequences.ask(visit, before, before.with(Stage.RUNNING));
    }
    if (campaign.lostCommits()) {
      visit.form().ask("lost", visit.t("ask.lost"));
    }
    return pause;
  }

  /** The form names the pause that its page shows, and undoes no other. */
  private Template resumePage(Visit visit, @Nullable Event pause) {
    visit.form().set("pause", pause == null ? null : pause.seq());
    return ask(visit, "resume").with("pause", pause);
  }

  private Reply showEnd(Visit visit) {
    askBeforeEnding(visit);
    return ask(visit, "end").render();
  }

  private Reply end(Visit visit) {
    boolean abandons = askBeforeEnding(visit);
    return visit.submit(
        form -> steer(visit, abandons ? CampaignHandle::abandon : CampaignHandle::end, "ended"),
        form -> ask(visit, "end"));
  }

  /** Returns whether it has asked about abandoning a raffle. */
  private boolean askBeforeEnding(Visit visit) {
    Campaign campaign = handle(visit).get();
    Outlook before = Outlook.of(campaign);
    Consequences.ask(visit, before, before.with(Stage.ENDED));
    boolean abandons = LinePages.drawIsDue(campaign);
    if (abandons) {
      visit.form().ask("abandon", visit.t("ask.abandon"));
    }
    return abandons;
  }

  private Reply delete(Visit visit) {
    return visit.submit(
        form -> {
          if (!form.text("confirm").equals(visit.param("id"))) {
            form.fail("confirm", "delete.mismatch");
          }
          form.check();
          try {
            new LoggedChange(LogAction.CAMPAIGN_DELETED, visit.param("id"), null, visit.note())
                .run(doorbuster.keys(), handle(visit)::delete);
          } catch (DoorbusterException e) {
            if (e.code() != Code.GONE) {
              throw e;
            }
            return Reply.done("/", "repeated");
          }
          return Reply.done("/", "deleted");
        },
        form -> ask(visit, "delete"));
  }

  private Reply steer(Visit visit, BiFunction<LocalCampaign, Note, Campaign> change, String what) {
    Note note = visit.note();
    visit.form().check();
    CampaignState before = handle(visit).get().state();
    Campaign campaign = change.apply(handle(visit), note);
    return Reply.done(
        Links.campaign(campaign.id()), campaign.state() == before ? "repeated" : what);
  }
}
