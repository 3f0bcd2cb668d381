package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Gift;
import dev.doorbuster.Kind;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Saved;
import dev.doorbuster.server.http.Access;
import java.util.ArrayList;
import java.util.List;

/** Claims and draws: looking a user up, cancelling a claim, giving chances. */
final class ClaimPages {
  private static final int CAMPAIGNS_A_SEARCH = 25;
  private static final int CLAIMS_A_CAMPAIGN = 5;

  /** A campaign in which a user has claims or draws, with the first few claims. */
  record Found(Campaign campaign, List<Claim> claims, boolean more) {}

  private final Doorbuster doorbuster;

  ClaimPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String base = "/console/campaigns/:id";
    pages.forAnyScope().read("/console/users", this::search);
    pages.read(base + "/claims", this::showClaims);
    pages.form(base + "/claims/:claim/cancel", Access.SUPPORT, this::showCancel, this::cancel);
    pages.form(base + "/chances", Access.SUPPORT, this::showClaims, this::giveChances);
  }

  private Response search(Visit visit) {
    String user = user(visit.query()).user();
    Template view = visit.view("users");
    if (user == null) {
      return view.render();
    }
    Query theirs = Query.all().withUser(user).withLimit(CLAIMS_A_CAMPAIGN);
    Page<Campaign> page = visit.visible(doorbuster.campaigns(visit.paging(CAMPAIGNS_A_SEARCH)));
    List<Found> found = new ArrayList<>();
    for (Campaign campaign : page.items()) {
      Page<Claim> claims = doorbuster.campaign(campaign.id()).claims(theirs);
      if (!claims.items().isEmpty()
          || (campaign.settings().kind() == Kind.DRAW
              && !doorbuster.lottery(campaign.id()).draws(theirs).items().isEmpty())) {
        found.add(new Found(campaign, claims.items(), claims.next() != null));
      }
    }
    return view.with("found", found).with("next", page.next()).render();
  }

  private static Query user(Form query) {
    return query.judged("user", () -> Query.all().withUser(query.optional("user")), Query.all());
  }

  private Response showClaims(Visit visit) {
    visit.form().withNewKey();
    return claimsPage(visit).render();
  }

  private Template claimsPage(Visit visit) {
    Form query = visit.query();
    CampaignHandle handle = doorbuster.campaign(visit.param("id"));
    Campaign campaign = handle.get();
    Template view = visit.view("claims").with("c", campaign);
    String user = user(query).user();
    if (query.error("user") != null) {
      return view;
    }
    Query rows = visit.paging(ListPage.ROWS_MAX).withUser(user);
    ClaimState state = query.blank("", "state") ? null : query.choice("state", ClaimState.HELD);
    view.with("claims", handle.claims(rows.withState(state)));
    if (user != null && campaign.settings().kind() == Kind.DRAW) {
      Lottery lottery = doorbuster.lottery(campaign.id());
      view.with("draws", lottery.draws(rows.withAfter(query.optional("drawsAfter"))))
          .with("chances", lottery.chances(user));
    }
    return view;
  }

  private Response giveChances(Visit visit) {
    String user = visit.query().text("user");
    return visit.submit(
        form -> {
          int count = (int) form.requiredWhole("count", 1, Form.COUNT_MAX);
          Note note = visit.note();
          form.require("reason").check();
          Saved<Gift> gift =
              doorbuster
                  .lottery(visit.param("id"))
                  .giveChances(user, count, form.text("key"), note);
          return Response.done(
              Links.user(visit.param("id"), user), gift.repeated() ? "repeated" : "given");
        },
        form -> claimsPage(visit));
  }

  private Response showCancel(Visit visit) {
    return cancelPage(visit).render();
  }

  private Template cancelPage(Visit visit) {
    CampaignHandle handle = doorbuster.campaign(visit.param("id"));
    Claim claim =
        handle
            .findClaim(visit.param("claim"))
            .orElseThrow(
                () -> new DoorbusterException(Code.NOT_FOUND, "the campaign has no such claim"));
    if (!visit.form().has("refund") || visit.form().refusedAs(Code.CLAIM_CONFIRMED)) {
      visit.form().set("refund", claim.state() == ClaimState.CONFIRMED);
    }
    return visit.view("cancel").with("c", handle.get()).with("claim", claim);
  }

  /** Refunds only if the page said that it would: the buyer may have paid since it was opened. */
  private Response cancel(Visit visit) {
    return visit.submit(
        form -> {
          CancelRequest request =
              CancelRequest.of(visit.param("claim"))
                  .withRefund(form.text("refund").equals("true"))
                  .withNote(visit.note());
          form.require("reason").check();
          CancelResult result = doorbuster.campaign(visit.param("id")).cancel(request);
          if (result instanceof Refused refused) {
            throw new DoorbusterException(refused.code(), refused.detail());
          }
          Cancelled cancelled = (Cancelled) result;
          Claim claim = cancelled.claim();
          return Response.done(
              Links.user(claim.campaign(), claim.user()),
              cancelled.repeated() ? "repeated" : "cancelled");
        },
        form -> cancelPage(visit));
  }
}
