package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Sale;
import dev.doorbuster.server.http.Access;
import java.time.Instant;
import java.util.regex.Pattern;

/** A sale's waiting list or raffle: who waits, who was served, and the draw. */
final class LinePages {
  /** Spaces that are easily overlooked, and that change the draw. */
  private static final Pattern ODD_SPACE = Pattern.compile("  |[\\h&&[^ ]]");

  private final Doorbuster doorbuster;

  LinePages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String base = "/console/campaigns/:id";
    pages.read(base + "/line", this::show);
    pages.read(base + "/entries/:entry", visit -> entryPage(visit).render());
    pages.post(base + "/entries/:entry", Access.ADMIN, PageRouter.FORM_BYTES_MAX, this::withdraw);
    pages.form(base + "/raffle", visit -> rafflePage(visit).render(), this::draw);
  }

  static boolean hasLine(Campaign campaign) {
    return campaign.settings().waitlist() || campaign.settings().raffle() != null;
  }

  /** Tells whether a raffle has closed, and waits for someone to give it its public value. */
  static boolean drawIsDue(Campaign campaign) {
    Raffle raffle = campaign.settings().raffle();
    return raffle != null
        && (raffle.source() != null || campaign.entriesHash() != null)
        && campaign.seed() == null
        && campaign.state() != CampaignState.ENDED
        && !raffle.closesAt().isAfter(Instant.now());
  }

  private Sale sale(Visit visit) {
    return doorbuster.sale(visit.param("id"));
  }

  private Reply show(Visit visit) {
    Form query = visit.query();
    Campaign campaign = sale(visit).get();
    Template view = visit.view("line").with("c", campaign);
    EntryState state = query.choice("state", EntryState.class);
    Query filters = ClaimPages.filters(query).withEntryState(state);
    ClaimPages.checkItem(query, campaign);
    if (!query.hasErrors()) {
      view.with(
          "entries",
          doorbuster
              .campaign(campaign.id())
              .line(filters.withLimit(ListPage.ROWS_MAX).withAfter(query.optional("after"))));
    }
    return view.render();
  }

  private Template entryPage(Visit visit) {
    Entry entry =
        sale(visit)
            .findEntry(visit.param("entry"))
            .orElseThrow(
                () -> DoorbusterException.of(Code.NOT_FOUND, "the campaign has no such entry"));
    return visit.view("entry").with("c", sale(visit).get()).with("entry", entry);
  }

  private Reply withdraw(Visit visit) {
    return visit.submit(
        form -> {
          Note note = visit.note();
          form.require("reason").check();
          boolean repeated = sale(visit).withdraw(visit.param("entry"), note).repeated();
          return Reply.done(visit.path, repeated ? "repeated" : "withdrawn");
        },
        form -> entryPage(visit));
  }

  private Template rafflePage(Visit visit) {
    Campaign campaign = sale(visit).get();
    if (campaign.settings().raffle() == null) {
      throw DoorbusterException.of(Code.NOT_FOUND, "the campaign has no raffle");
    }
    visit.form().set("timeZone", campaign.settings().timeZone());
    return visit.view("raffleDraw").with("c", campaign);
  }

  private Reply draw(Visit visit) {
    return visit.submit(
        form -> {
          // With no source, it waits for an admin only after lost commits.
          Raffle raffle = sale(visit).get().settings().raffle();
          boolean sourced = raffle == null || raffle.source() != null;
          String randomness = sourced ? form.require("randomness").text("randomness") : "";
          Note note = visit.note();
          if (sourced && !form.hasErrors()) {
            boolean spaced = ODD_SPACE.matcher(randomness).find();
            form.ask(
                "randomness",
                visit.t(spaced ? "ask.randomness.spaces" : "ask.randomness", randomness));
          }
          form.check();
          boolean repeated = sale(visit).drawRaffle(randomness, note).repeated();
          return Reply.done(
              Links.campaign(visit.param("id")) + "/line", repeated ? "repeated" : "drawn");
        },
        form -> rafflePage(visit));
  }
}
