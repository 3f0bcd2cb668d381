package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.server.http.Access;
import java.util.List;

/** Adding, importing and editing items, and adjusting their stock. */
final class ItemPages {
  /** The ways in which the form changes stock. */
  enum Change {
    ADD,
    REMOVE,
    SET
  }

  private final Doorbuster doorbuster;

  ItemPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    String base = "/console/campaigns/:id";
    pages.form(base + "/add-item", this::showAdd, this::add);
    pages.form(base + "/items/:item/remove", visit -> removePage(visit).render(), this::remove);
    pages.form(base + "/items/:item/edit", this::showEdit, this::edit);
    pages.form(base + "/items/:item/stock", Access.ADJUST, this::showAdjust, this::adjust);
  }

  private LocalCampaign handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Template view(Visit visit, String template) {
    return visit.view(template).with("c", handle(visit).get());
  }

  static Item item(Visit visit, Campaign campaign) {
    return campaign.items().stream()
        .filter(item -> item.id().equals(visit.param("item")))
        .findFirst()
        .orElseThrow(
            () -> new DoorbusterException(Code.NOT_FOUND, "the campaign has no such item"));
  }

  private static Reply done(Visit visit, String what) {
    return Reply.done(Links.campaign(visit.param("id")), what);
  }

  private Reply showAdd(Visit visit) {
    Campaign campaign = handle(visit).get();
    visit.form().set("timeZone", campaign.settings().timeZone());
    return visit.view("item").with("c", campaign).render();
  }

  private Reply add(Visit visit) {
    return visit.submit(
        form -> {
          ItemSpec item = ItemFields.read(form, "");
          Note note = visit.note();
          if (item != null) {
            Outlook before = Outlook.of(handle(visit).get());
            // One that exists already is a repeat or a refusal, and changes nothing either way.
            if (!before.items().containsKey(item.id())) {
              handle(visit).checkItems(List.of(item));
              Consequences.ask(visit, before, before.with(List.of(item)));
            }
          }
          form.check();
          boolean repeated = handle(visit).addItems(List.of(requireNonNull(item)), note).repeated();
          return done(visit, repeated ? "existed" : "added");
        },
        form -> view(visit, "item"));
  }

  private Reply showEdit(Visit visit) {
    Campaign campaign = handle(visit).get();
    ItemSpec item = item(visit, campaign).spec();
    ItemFields.fill(visit.form(), "", item, campaign.settings().timeZone())
        .set("revision", ItemFields.revision(item));
    return visit.view("item").with("c", campaign).with("editing", true).render();
  }

  private Reply edit(Visit visit) {
    return visit.submit(
        form -> {
          Note note = visit.note();
          Campaign campaign = handle(visit).get();
          ItemSpec before = item(visit, campaign).spec();
          ItemSpec typed =
              ItemFields.read(
                  form.set("id", before.id()).set("codes", before.codes()).set("stock", 0), "");
          if (form.hasErrors()) {
            form.check();
          }
          String seen = form.text("revision");
          ItemSpec after = edited(before, requireNonNull(typed), seen);
          Consequences.ask(visit, Outlook.of(campaign), Outlook.of(handle(visit).preview(after)));
          form.check();
          if (after.equals(before)) {
            return done(visit, "unchanged");
          }
          handle(visit).editItem(after.id(), current -> edited(current, after, seen), note);
          return done(visit, "saved");
        },
        form -> view(visit, "item").with("editing", true));
  }

  private static void ask(Visit visit, Campaign campaign, ItemSpec changed) {
    Outlook before = Outlook.of(campaign);
    Consequences.ask(visit, before, before.with(List.of(changed)));
    visit.form().check();
  }

  private static ItemSpec edited(ItemSpec current, ItemSpec typed, String revisionSeen) {
    ItemSpec wanted = typed.withStock(current.stock());
    if (!wanted.equals(current) && !ItemFields.revision(current).equals(revisionSeen)) {
      throw new DoorbusterException(Code.STALE, "the item was edited after this form was opened");
    }
    return wanted;
  }

  private Template removePage(Visit visit) {
    return view(visit, "itemRemove").with("item", visit.param("item"));
  }

  private Reply remove(Visit visit) {
    return visit.submit(
        form -> {
          Note note = visit.note();
          Outlook before = Outlook.of(handle(visit).get());
          Consequences.ask(visit, before, before.without(visit.param("item")));
          form.check();
          if (!before.items().containsKey(visit.param("item"))) {
            return done(visit, "repeated");
          }
          handle(visit).removeItem(visit.param("item"), note);
          return done(visit, "deleted");
        },
        form -> removePage(visit));
  }

  private Reply showAdjust(Visit visit) {
    visit.form().withNewKey();
    return adjustPage(visit).render();
  }

  private Template adjustPage(Visit visit) {
    Campaign campaign = handle(visit).get();
    Item item = item(visit, campaign);
    // The form moves on to a newer figure only once the person has been told of the change.
    if (!visit.form().has("expectedStock") || visit.form().refusedAs(Code.STOCK_CHANGED)) {
      visit.form().set("expectedStock", item.stock());
    }
    return visit.view("adjust").with("c", campaign).with("item", item);
  }

  /** Always a compare-and-set: two people who both see a shortfall must not both make it up. */
  private Reply adjust(Visit visit) {
    return visit.submit(
        form -> {
          Change change = form.choice("change", Change.ADD);
          long seen = form.requiredWhole("expectedStock", 0, Form.STOCK_MAX);
          long stock =
              switch (change) {
                case ADD -> seen + form.requiredWhole("units", 1, Form.STOCK_MAX - seen);
                case REMOVE -> seen - form.requiredWhole("units", 1, seen);
                case SET -> form.requiredWhole("units", 0, Form.STOCK_MAX);
              };
          Note note = visit.note();
          form.require("reason").check();
          Campaign campaign = handle(visit).get();
          Item item = item(visit, campaign);
          if (stock == seen && stock == item.stock()) {
            return done(visit, "unchanged");
          }
          ask(visit, campaign, item.spec().withStock(stock));
          AdjustmentRequest request =
              AdjustmentRequest.compareAndSet(visit.param("item"), seen, stock, form.text("key"));
          Saved<Adjustment> saved = handle(visit).adjust(request.withNote(note));
          if (saved.repeated()) {
            return done(visit, "repeated");
          }
          boolean waits = saved.value().item().unreleased() > item.unreleased();
          return done(visit, waits ? "onlyByPace" : "adjusted");
        },
        form -> adjustPage(visit));
  }
}
