package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.server.console.Outlook.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Creating, copying and editing a campaign. */
final class SettingsPages {
  private static final List<String> TIMES = List.of("startsAt", "endsAt", "raffle.closesAt");

  private final Doorbuster doorbuster;

  SettingsPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.forAnyScope().form("/console/new", this::showNew, this::create);
    pages.form("/console/campaigns/:id/settings", this::showEdit, this::edit);
  }

  private Reply showNew(Visit visit) {
    Form form = visit.form();
    String from = visit.query().optional("from");
    if (from == null) {
      SettingsFields.fill(form, defaults(visit.query())).set("timeZone", "");
      return newPage(visit).render();
    }
    if (!visit.caller().sees(from)) {
      return visit.error(403, "error.scope");
    }
    Campaign source = doorbuster.campaign(from).get();
    SettingsFields.fill(form, source.settings()).set("id", from + "-copy");
    clearPastTimes(form, source);
    if (source.items().size() > ItemFields.ROWS_MAX
        || !source.items().stream().map(Item::spec).allMatch(ItemFields::fitsARow)) {
      form.set("itemsFrom", from);
      if (source.items().stream().anyMatch(Timeline::isOn)) {
        form.set("itemTimes", Copies.Times.MOVED);
      }
    } else {
      for (int row = 0; row < source.items().size(); row++) {
        ItemFields.fill(
            form, "item" + row + ".", source.items().get(row).spec(), source.settings().timeZone());
      }
    }
    return newPage(visit).render();
  }

  /** The times of a campaign that has begun would open its copy at once. */
  private static void clearPastTimes(Form form, Campaign source) {
    if (Outlook.of(source).hasStarted(Instant.now())) {
      for (String name : TIMES) {
        form.set(name + "Was", form.text(name)).set(name, null);
      }
      for (int row = 0; row < source.settings().earlyAccess().size(); row++) {
        String name = "early" + row + ".at";
        form.set(name + "Was", form.text(name)).set(name, null);
      }
    }
  }

  private Reply create(Visit visit) {
    return visit.submit(
        form -> {
          String id = form.id("id");
          if (!visit.caller().sees(id)) {
            form.fail("id", "error.scope");
          }
          String from = visit.query().optional("from");
          if (from != null && !visit.caller().sees(from)) {
            return visit.error(403, "error.scope");
          }
          Campaign original = from == null ? null : doorbuster.campaign(from).get();
          List<ItemSpec> rows = ItemFields.readRows(form);
          Note note = visit.note();
          Settings settings = SettingsFields.read(form);
          List<ItemSpec> items =
              original != null && form.has("itemsFrom")
                  ? Copies.items(original, settings, form.choice("itemTimes", Copies.Times.MOVED))
                      .stream()
                      .map(item -> item.codes() ? item.withStock(0) : item)
                      .toList()
                  : rows;
          checkPrizes(form, items);
          Outlook before =
              original == null
                  ? new Outlook(Stage.BLANK, defaults(form), Map.of())
                  : new Outlook(Stage.COPY, original.settings(), Map.of());
          Consequences.ask(visit, before, before.with(Stage.RUNNING).with(settings).with(items));
          form.check();
          try {
            boolean repeated = doorbuster.create(id, settings, items, note).repeated();
            return Reply.done(Links.campaign(id), repeated ? "existed" : "created");
          } catch (DoorbusterException e) {
            form.failIf(e, Code.GONE, "id", "error.taken");
            form.failIf(e, Code.ALREADY_EXISTS, "id", "error.taken");
            throw e;
          }
        },
        form -> newPage(visit));
  }

  private static void checkPrizes(Form form, List<ItemSpec> items) {
    for (String name : List.of("fallback", "guarantee.item")) {
      String id = form.optional(name);
      if (id != null && items.stream().noneMatch(item -> item.id().equals(id))) {
        form.fail(name, "error.fallback");
      }
    }
  }

  private static Template newPage(Visit visit) {
    return visit.view("campaignNew");
  }

  private static Settings defaults(Form form) {
    return switch (form.choice("kind", Kind.SALE)) {
      case SALE -> Settings.sale().build();
      case DRAW -> Settings.draw().build();
    };
  }

  private Reply showEdit(Visit visit) {
    Campaign campaign = doorbuster.campaign(visit.param("id")).get();
    SettingsFields.fill(visit.form(), campaign.settings())
        .set("revision", SettingsFields.revision(campaign.settings()));
    return editPage(visit, campaign).render();
  }

  private Reply edit(Visit visit) {
    LocalCampaign handle = doorbuster.campaign(visit.param("id"));
    Campaign campaign = handle.get();
    return visit.submit(
        form -> {
          Note note = visit.note();
          if (campaign.settings().room() != null && form.text("room.perMinute").isEmpty()) {
            // Clearing the pace removes the room.
            form.names().stream()
                .filter(name -> name.startsWith("room."))
                .forEach(name -> form.set(name, null));
          }
          Settings wanted = SettingsFields.read(form.set("kind", campaign.settings().kind()));
          EditRequest edit =
              EditRequest.of(current -> edited(current, wanted, form.text("revision")))
                  .withShiftItems(form.optional("shiftItems") != null)
                  .withNote(note);
          Consequences.ask(visit, Outlook.of(campaign), Outlook.of(handle.preview(edit)));
          form.check();
          if (wanted.equals(campaign.settings())) {
            return Reply.done(Links.campaign(campaign.id()), "unchanged");
          }
          handle.edit(edit);
          return Reply.done(Links.campaign(campaign.id()), "saved");
        },
        form -> editPage(visit, campaign));
  }

  /** The second half of a double click finds that the first has done its work. */
  private static Settings edited(Settings current, Settings wanted, String revisionSeen) {
    if (!wanted.equals(current) && !SettingsFields.revision(current).equals(revisionSeen)) {
      throw new DoorbusterException(
          Code.STALE, "the settings were edited after this form was opened");
    }
    return wanted;
  }

  private static Template editPage(Visit visit, Campaign campaign) {
    return visit.view("campaignEdit").with("c", campaign);
  }
}
