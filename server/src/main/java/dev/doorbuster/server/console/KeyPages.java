package dev.doorbuster.server.console;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.Right;
import dev.doorbuster.server.http.Access;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keys, and the log of what was done outside any campaign. */
final class KeyPages {
  private static final String LIST = "/console/keys";
  private static final int CAMPAIGNS_MAX = 100;

  private final Doorbuster doorbuster;
  private final AccessKeys keys;

  KeyPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
    this.keys = doorbuster.keys();
  }

  void addTo(PageRouter pages) {
    pages.get(LIST, Access.ADMIN, this::list);
    pages.get("/console/log", Access.ADMIN, this::log);
    pages.form("/console/new-key", visit -> visit.view("keyForm").render(), this::create);
    pages.form(LIST + "/:name/revoke", visit -> revokePage(visit).render(), this::revoke);
  }

  private Reply list(Visit visit) {
    return visit.view("keys").with("page", keys.list(visit.paging(ListPage.ROWS_MAX))).render();
  }

  private Reply log(Visit visit) {
    return visit.view("log").with("page", keys.log(visit.paging(ListPage.ROWS_MAX))).render();
  }

  /** The secret is in the answer itself, so that no address or cookie ever holds it. */
  private Reply create(Visit visit) {
    return visit.submit(
        form -> {
          checkCampaigns(visit);
          KeySpec spec = read(form);
          Note note = visit.note();
          form.check();
          try {
            return visit.view("keyIssued").with("issued", keys.create(spec, note)).render();
          } catch (DoorbusterException e) {
            form.failIf(e, Code.ALREADY_EXISTS, "name", "error.keyName");
            throw e;
          }
        },
        form -> visit.view("keyForm"));
  }

  /** A key's campaigns never change, and its name is never free again, so a slip costs the name. */
  private void checkCampaigns(Visit visit) {
    Form form = visit.form();
    List<String> unknown = new ArrayList<>();
    for (String id : form.list("campaigns").stream().limit(CAMPAIGNS_MAX).toList()) {
      try {
        doorbuster.campaign(id).get();
      } catch (DoorbusterException e) {
        switch (e.code()) {
          case NOT_FOUND, INVALID -> unknown.add(id);
          case GONE -> form.reject("campaigns", e);
          default -> throw e;
        }
      }
    }
    for (String name : form.text("campaigns").split("\\s*[,，、]\\s*", CAMPAIGNS_MAX)) {
      if (unknown.stream().anyMatch(name::contains)) {
        doorbuster.campaigns(name, Query.all().withLimit(ListPage.ROWS_MAX)).items().stream()
            .filter(
                one -> name.equalsIgnoreCase(Formats.name(one)) || name.equalsIgnoreCase(one.id()))
            .findFirst()
            .ifPresent(meant -> form.fail("campaigns", "error.campaign.meant", name, meant.id()));
      }
    }
    if (!unknown.isEmpty() && form.error("campaigns") == null) {
      form.ask("campaigns", visit.t("ask.campaigns", String.join(", ", unknown)));
    }
  }

  private static KeySpec read(Form form) {
    String name = form.id("name");
    KeyRole role = form.choice("role", KeyRole.VIEWER);
    List<Right> rights =
        Stream.of(Right.values()).filter(right -> form.has("can." + Formats.word(right))).toList();
    KeySpec named =
        form.judged("name", () -> KeySpec.of(name, role), KeySpec.of("x", role)).withRights(rights);
    List<String> campaigns = form.list("campaigns");
    KeySpec scoped =
        form.blank("", "campaigns")
            ? named
            : form.judged("campaigns", () -> named.withCampaigns(campaigns), named);
    Instant expiry =
        form.blank("", "expiresAt")
            ? null
            : form.time("expiresAt", form.zone("timeZone", ZoneOffset.UTC));
    if (expiry != null && expiry.isBefore(Instant.now())) {
      form.fail("expiresAt", "error.endInPast");
    }
    return form.judged("expiresAt", () -> scoped.withExpiry(expiry), scoped);
  }

  private static Template revokePage(Visit visit) {
    return visit.view("keyRevoke").with("name", visit.param("name"));
  }

  private Reply revoke(Visit visit) {
    return visit.submit(
        form -> {
          Note note = visit.note();
          form.check();
          keys.revoke(visit.param("name"), note);
          return Reply.done(LIST, "revoked");
        },
        form -> revokePage(visit));
  }
}
