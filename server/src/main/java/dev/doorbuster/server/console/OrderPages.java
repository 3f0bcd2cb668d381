package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Granted;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.server.http.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/** What support does to a claim or a basket: cancelling, refunding and extending. */
final class OrderPages {
  private final Doorbuster doorbuster;

  OrderPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String claim = "/console/campaigns/:id/claims/:claim";
    String basket = "/console/campaigns/:id/baskets/:basket";
    pages.form(
        claim + "/cancel", Access.SUPPORT, visit -> cancelPage(visit).render(), this::cancel);
    pages.form(claim + "/refund", Access.SUPPORT, this::showRefund, this::refund);
    pages.form(
        claim + "/extend", Access.SUPPORT, visit -> view(visit, "extend").render(), this::extend);
    pages.read(basket, visit -> basketPage(visit).render());
    pages.form(
        basket + "/cancel",
        Access.SUPPORT,
        visit -> basketPage(visit).with("cancelling", true).render(),
        this::cancelBasket);
  }

  private CampaignHandle handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Claim claim(Visit visit) {
    return claim(handle(visit), visit);
  }

  static Claim claim(CampaignHandle campaign, Visit visit) {
    return campaign
        .findClaim(visit.param("claim"))
        .orElseThrow(
            () -> DoorbusterException.of(Code.NOT_FOUND, "the campaign has no such claim"));
  }

  private Template view(Visit visit, String template) {
    return visit.view(template).with("c", handle(visit).get()).with("claim", claim(visit));
  }

  private Template cancelPage(Visit visit) {
    offerRefund(visit.form(), claim(visit).state());
    return view(visit, "cancel");
  }

  /** A form refunds only if it said that it would: the buyer may have paid since it was opened. */
  private static void offerRefund(Form form, ClaimState state) {
    if (!form.has("refund") || form.refusedAs(Code.CLAIM_CONFIRMED)) {
      form.set("refund", state == ClaimState.CONFIRMED);
    }
  }

  private static CancelRequest cancellation(Visit visit, String id) {
    Note note = visit.note();
    visit.form().require("reason").check();
    return CancelRequest.of(id)
        .withRefund(visit.form().text("refund").equals("true"))
        .withNote(note);
  }

  private Reply cancel(Visit visit) {
    return visit.submit(
        form -> {
          Cancelled result =
              accepted(
                  handle(visit).cancel(cancellation(visit, visit.param("claim"))), Cancelled.class);
          return done(result.claim(), result.repeated() ? "repeated" : "cancelled");
        },
        form -> cancelPage(visit));
  }

  private Reply showRefund(Visit visit) {
    visit.form().withNewKey().set("refunded", claim(visit).refunded());
    return view(visit, "refund").render();
  }

  private Reply refund(Visit visit) {
    return visit.submit(
        form -> {
          Refund refund =
              new Refund(
                  form.requiredWhole("quantity", 1, Form.COUNT_MAX),
                  !form.text("restock").equals("false"));
          Note note = visit.note();
          form.require("reason");
          // Two clerks may be dealing with one return. A repeat of this form is told by its key.
          long since = claim(visit).refunded() - form.requiredWhole("refunded", 0, Form.COUNT_MAX);
          if (since > 0) {
            form.ask("refunded", visit.t("ask.refunded", since));
          }
          form.check();
          Refunded result =
              accepted(
                  handle(visit).refund(visit.param("claim"), refund, form.text("key"), note),
                  Refunded.class);
          return done(result.claim(), result.repeated() ? "repeated" : "refunded");
        },
        form -> view(visit, "refund"));
  }

  private Reply extend(Visit visit) {
    return visit.submit(
        form -> {
          Duration hold = form.require("hold").duration("hold");
          Note note = visit.note();
          form.check();
          Instant before = claim(visit).expiresAt();
          Claim claim =
              accepted(
                      handle(visit).extend(visit.param("claim"), requireNonNull(hold), note),
                      Granted.class)
                  .claim();
          Instant after = claim.expiresAt();
          // Some grace for the clocks of node and database.
          boolean full = after != null && after.plusSeconds(5).isAfter(Instant.now().plus(hold));
          return done(
              claim,
              Objects.equals(before, after) ? "onlyAsBefore" : full ? "extended" : "onlyToMax");
        },
        form -> view(visit, "extend"));
  }

  private Template basketPage(Visit visit) {
    Sale sale = doorbuster.sale(visit.param("id"));
    Basket basket =
        sale.findBasket(visit.param("basket"))
            .orElseThrow(
                () -> DoorbusterException.of(Code.NOT_FOUND, "the campaign has no such basket"));
    offerRefund(visit.form(), basket.state());
    return visit.view("basket").with("c", sale.get()).with("basket", basket);
  }

  private Reply cancelBasket(Visit visit) {
    return visit.submit(
        form -> {
          CancelRequest request = cancellation(visit, visit.param("basket"));
          BasketAccepted result =
              accepted(
                  doorbuster.sale(visit.param("id")).cancelBasket(request), BasketAccepted.class);
          return Reply.done(
              Links.basket(visit.param("id"), result.basket().id()),
              result.repeated() ? "repeated" : "basketCancelled");
        },
        form -> basketPage(visit).with("cancelling", true));
  }

  /** To an operator, a refusal is an error like any other. Its code says all, in any language. */
  private static <T> T accepted(Object result, Class<T> type) {
    if (result instanceof Refused refused) {
      throw new DoorbusterException(refused.code(), "");
    }
    return type.cast(result);
  }

  private static Reply done(Claim claim, String what) {
    return Reply.done(Links.user(claim.campaign(), claim.user()), what);
  }
}
