package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Gift;
import dev.doorbuster.Kind;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Saved;
import dev.doorbuster.UserRecords;
import dev.doorbuster.server.http.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Looking up claims and orders, and what one user has. */
final class ClaimPages {
  /** Few users have more. Those who do get a next page. */
  private static final int RECORDS_A_PAGE = 200;

  private static final int READS_MAX = 100;

  /** What a user has in one campaign. */
  record Found(Campaign campaign, List<Claim> claims, List<Draw> draws, List<Entry> entries) {}

  private final Doorbuster doorbuster;

  ClaimPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String base = "/console/campaigns/:id";
    pages.forAnyScope().read("/console/users", this::search);
    pages.read(base + "/claims", this::showClaims);

    pages.form(base + "/chances", Access.SUPPORT, this::showClaims, this::giveChances);
  }

  private Reply search(Visit visit) {
    String user = user(visit.query()).user();
    Template view = visit.view("users");
    if (user == null) {
      return view.render();
    }
    Query query = visit.paging(RECORDS_A_PAGE).withCampaigns(visit.caller().campaigns());
    Map<String, Found> found = new LinkedHashMap<>();
    Function<String, Found> in =
        campaign ->
            found.computeIfAbsent(
                campaign,
                id ->
                    new Found(
                        doorbuster.campaign(id).get(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>()));
    int records = 0;
    int reads = 0;
    // A read covers only so many campaigns, and one that found nothing must not look like the end.
    do {
      UserRecords page = doorbuster.user(user, query);
      page.claims().forEach(claim -> in.apply(claim.campaign()).claims().add(claim));
      page.draws().forEach(draw -> in.apply(draw.campaign()).draws().add(draw));
      page.entries().forEach(entry -> in.apply(entry.campaign()).entries().add(entry));
      for (String campaign : page.onlyChancesIn()) {
        var unused = in.apply(campaign);
      }
      records +=
          page.claims().size()
              + page.draws().size()
              + page.entries().size()
              + page.onlyChancesIn().size();
      query = query.withAfter(page.next());
    } while (query.after() != null && records < RECORDS_A_PAGE && ++reads < READS_MAX);
    view.with("next", query.after());
    if (records == 0 && query.after() == null && !visit.query().has("after")) {
      view.with(
          "unsearched",
          !findOrder(visit, user, claim -> in.apply(claim.campaign()).claims().add(claim)));
    }
    return view.with("found", List.copyOf(found.values())).render();
  }

  /** Searches the campaigns, live ones first, and tells whether it got through them all. */
  private boolean findOrder(Visit visit, String order, Consumer<Claim> found) {
    OrderSearch search = new OrderSearch();
    Query wanted = Query.all().withOrder(order).withLimit(ListPage.ROWS_MAX);
    Query campaigns =
        Query.all().withCampaigns(visit.caller().campaigns()).withLiveFirst(true).withLimit(20);
    do {
      Page<Campaign> page = doorbuster.campaigns(campaigns);
      for (Campaign campaign : page.items()) {
        if (!search.hasTime()) {
          return false;
        }
        Page<Claim> claims = search.in(doorbuster.campaign(campaign.id()), wanted);
        claims.items().forEach(found);
        if (claims.next() != null) {
          return false;
        }
      }
      campaigns = campaigns.withAfter(page.next());
    } while (campaigns.after() != null);
    return true;
  }

  /** Returns the user and the item that the address asks for, with any mistake beside its field. */
  static Query filters(Form query) {
    Query user = user(query);
    return query.judged("item", () -> user.withItem(query.optional("item")), user);
  }

  /**
   * Notes a filter by an item that the campaign does not have, and the id that was likely meant.
   */
  static void checkItem(Form query, Campaign campaign) {
    String typed = query.optional("item");
    if (typed != null && campaign.items().stream().noneMatch(item -> item.id().equals(typed))) {
      campaign.items().stream()
          .filter(
              item ->
                  typed.equalsIgnoreCase(item.id()) || typed.equalsIgnoreCase(Formats.name(item)))
          .findFirst()
          .ifPresentOrElse(
              meant -> query.fail("item", "error.item.meant", meant.id()),
              () -> query.fail("item", "error.item"));
    }
  }

  private static Query user(Form query) {
    return query.judged("user", () -> Query.all().withUser(query.optional("user")), Query.all());
  }

  private Reply showClaims(Visit visit) {
    visit.form().withNewKey();
    return claimsPage(visit).render();
  }

  private Template claimsPage(Visit visit) {
    Form query = visit.query();
    LocalCampaign handle = doorbuster.campaign(visit.param("id"));
    Campaign campaign = handle.get();
    Template view = visit.view("claims").with("c", campaign);
    Query ofRows = filters(query).withLimit(ListPage.ROWS_MAX);
    Query filters = query.judged("order", () -> ofRows.withOrder(query.optional("order")), ofRows);
    checkItem(query, campaign);
    if (query.hasErrors()) {
      return view;
    }
    ClaimState state = query.choice("state", ClaimState.class);
    Query page = filters.withState(state).withAfter(query.optional("after"));
    view.with(
        "claims", page.order() == null ? handle.claims(page) : new OrderSearch().in(handle, page));
    String user = filters.user();
    if (user == null) {
      return view;
    }
    Function<String, Query> theirs =
        cursor -> visit.paging(ListPage.ROWS_MAX, cursor).withUser(user);
    view.with("changes", handle.userHistory(theirs.apply("changesAfter")));
    Moment moment = Moment.asked(query, handle, () -> Results.read(handle, campaign));
    if (moment != null) {
      view.with("moment", moment)
          .with("theirs", handle.claims(Query.all().withUser(user).withLimit(RECORDS_A_PAGE)));
    }
    if (LinePages.hasLine(campaign)) {
      view.with("entries", doorbuster.sale(campaign.id()).entries(theirs.apply("entriesAfter")));
    }
    if (campaign.settings().kind() == Kind.DRAW) {
      Lottery lottery = doorbuster.lottery(campaign.id());
      view.with("draws", lottery.draws(theirs.apply("drawsAfter")))
          .with("chances", lottery.chances(user));
    }
    return view;
  }

  private Reply giveChances(Visit visit) {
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
          return Reply.done(
              Links.user(visit.param("id"), user), gift.repeated() ? "repeated" : "given");
        },
        form -> claimsPage(visit));
  }
}
