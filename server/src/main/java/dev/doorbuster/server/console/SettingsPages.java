package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import java.util.List;

/** Creating, copying and editing a campaign. */
final class SettingsPages {
  private final Doorbuster doorbuster;

  SettingsPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.form("/console/new", this::showNew, this::create);
    pages.form("/console/campaigns/:id/settings", this::showEdit, this::edit);
  }

  private Response showNew(Visit visit) {
    Form form = visit.form();
    String from = visit.query().optional("from");
    if (from == null) {
      SettingsFields.fill(form, defaults(visit.query())).set("timeZone", "");
      return newPage(visit).render();
    }
    Campaign source = doorbuster.campaign(from).get();
    SettingsFields.fill(form, source.settings()).set("id", from + "-copy");
    if (source.items().size() > ItemFields.ROWS_MAX) {
      form.set("itemsFrom", from);
    } else {
      for (int row = 0; row < source.items().size(); row++) {
        ItemFields.fill(form, "item" + row + ".", source.items().get(row).spec());
      }
    }
    return newPage(visit).render();
  }

  private Response create(Visit visit) {
    return visit.submit(
        form -> {
          String id = form.id("id");
          String from = form.optional("itemsFrom");
          List<ItemSpec> items =
              from == null
                  ? ItemFields.readRows(form)
                  : doorbuster.campaign(from).get().items().stream().map(Item::spec).toList();
          String fallback = form.optional("fallback");
          if (fallback != null && items.stream().noneMatch(item -> item.id().equals(fallback))) {
            form.fail("fallback", "error.fallback");
          }
          Note note = visit.note();
          Settings settings = SettingsFields.read(form, defaults(form));
          try {
            doorbuster.create(id, settings, items, note);
          } catch (DoorbusterException e) {
            if (e.code() == Code.ALREADY_EXISTS || e.code() == Code.GONE) {
              form.fail("id", "error.taken");
              form.check();
            }
            throw e;
          }
          return Response.done(Links.campaign(id), "created");
        },
        form -> newPage(visit));
  }

  private static Template newPage(Visit visit) {
    return visit.view("campaignNew");
  }

  private static Settings defaults(Form form) {
    return (form.choice("kind", Kind.SALE) == Kind.DRAW ? Settings.draw() : Settings.sale())
        .build();
  }

  private Response showEdit(Visit visit) {
    Campaign campaign = doorbuster.campaign(visit.param("id")).get();
    SettingsFields.fill(visit.form(), campaign.settings()).set("revision", campaign.revision());
    return editPage(visit, campaign).render();
  }

  private Response edit(Visit visit) {
    CampaignHandle handle = doorbuster.campaign(visit.param("id"));
    Campaign campaign = handle.get();
    return visit.submit(
        form -> {
          long revision = form.requiredWhole("revision", 1, Form.STOCK_MAX);
          Note note = visit.note();
          Settings wanted = SettingsFields.read(form, campaign.settings());
          try {
            if (!wanted.equals(campaign.settings())) {
              handle.edit(revision, current -> wanted, note);
            }
          } catch (DoorbusterException e) {
            // The second half of a double click finds that the first has done its work.
            if (e.code() != Code.STALE || !wanted.equals(handle.get().settings())) {
              throw e;
            }
          }
          return Response.done(Links.campaign(campaign.id()), "saved");
        },
        form -> editPage(visit, campaign));
  }

  private static Template editPage(Visit visit, Campaign campaign) {
    return visit.view("campaignEdit").with("c", campaign);
  }
}
