package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.sheet.CodeImport;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Loading and withdrawing an item's codes, and showing those of a claim. */
final class CodePages {
  private static final int SHOWN_MAX = 3;
  private static final int WITHDRAWN_MAX = 10_000;

  private final Doorbuster doorbuster;

  CodePages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String codes = "/console/campaigns/:id/items/:item/codes";
    pages.get(codes, Access.ADMIN, visit -> itemPage(visit, "codes").render());
    pages.post(codes, Access.ADMIN, CodeImport.BYTES_MAX, this::load);
    pages.form(codes + "/withdraw", this::showWithdraw, this::withdraw);
    pages.form(
        "/console/campaigns/:id/claims/:claim/codes",
        Access.SUPPORT,
        visit -> claimPage(visit, claim(visit)).render(),
        this::reveal);
  }

  private CampaignHandle handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Template itemPage(Visit visit, String template) {
    Campaign campaign = handle(visit).get();
    return visit.view(template).with("c", campaign).with("item", ItemPages.item(visit, campaign));
  }

  /** The browser sends the file for each preview, and again with the preview's key to load it. */
  private Reply load(Visit visit) {
    Form query = visit.query();
    Template view = itemPage(visit, "codes").with("sent", true);
    try (CodeImport file = CodeImport.inspect(visit.upload(), query::text)) {
      if (query.has("commit")) {
        Note note = visit.signed(Note.because(query.text("reason")));
        return view.with(
                "counts",
                handle(visit).addCodes(visit.param("item"), file, query.text("key"), note).value())
            .render();
      }
      query.withNewKey();
      List<String> first = new ArrayList<>();
      for (Iterator<String> codes = file.iterator();
          codes.hasNext() && first.size() < SHOWN_MAX; ) {
        first.add(codes.next());
      }
      return view.with("rows", file.count()).with("first", first).render();
    } catch (DoorbusterException refusal) {
      Problem problem = visit.problem(refusal, ZoneOffset.UTC);
      return view.with("problem", problem).render(problem.status());
    }
  }

  private Reply showWithdraw(Visit visit) {
    visit.form().withNewKey();
    return itemPage(visit, "codesWithdraw").render();
  }

  private Reply withdraw(Visit visit) {
    return visit.submit(
        form -> {
          List<String> named =
              form.text("codes")
                  .lines()
                  .map(String::strip)
                  .filter(line -> !line.isEmpty())
                  .toList();
          Long count = form.whole("count", 1, WITHDRAWN_MAX);
          if (named.isEmpty() == (count == null)) {
            form.fail("count", "codes.either");
          }
          Note note = visit.note();
          form.require("reason").check();
          String item = visit.param("item");
          Saved<List<String>> taken =
              count == null
                  ? handle(visit).withdrawCodes(item, named, form.text("key"), note)
                  : handle(visit).withdrawCodes(item, count, form.text("key"), note);
          return itemPage(visit, "codesWithdraw")
              .with("taken", taken.value())
              .with("asked", count == null ? named.size() : count.intValue())
              .render();
        },
        form -> itemPage(visit, "codesWithdraw"));
  }

  private Claim claim(Visit visit) {
    return OrderPages.claim(handle(visit), visit);
  }

  private Template claimPage(Visit visit, Claim claim) {
    return visit.view("claimCodes").with("c", handle(visit).get()).with("claim", claim);
  }

  /** The log comes first, so that no code is shown without it. */
  private Reply reveal(Visit visit) {
    Claim claim = claim(visit);
    doorbuster.keys().record(LogAction.CODES_SHOWN, claim.campaign(), claim.id(), visit.note());
    return claimPage(visit, claim).with("shown", true).render();
  }
}
