package dev.doorbuster.server.console;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Room;
import dev.doorbuster.Settings;

/** Changing a waiting room's pace and message while people wait. */
record RoomPages(Doorbuster doorbuster) {
  void addTo(PageRouter pages) {
    pages.form("/console/campaigns/:id/room", this::show, this::change);
  }

  private CampaignHandle handle(Visit visit) {
    return doorbuster.campaign(visit.param("id"));
  }

  private Reply show(Visit visit) {
    Room room = room(visit, handle(visit).get().settings());
    visit.form().set("room.perMinute", room.perMinute()).set("room.message", room.message());
    return page(visit).render();
  }

  private Reply change(Visit visit) {
    return visit.submit(
        form -> {
          long perMinute = form.requiredWhole("room.perMinute", 1, Form.COUNT_MAX);
          Note note = visit.note();
          form.check();
          handle(visit)
              .edit(
                  settings -> {
                    Room room = room(visit, settings);
                    return settings.toBuilder()
                        .room(
                            room.withPerMinute(perMinute)
                                .withPage(room.logo(), room.color(), form.optional("room.message")))
                        .build();
                  },
                  note);
          return Reply.done(Links.campaign(visit.param("id")), "saved");
        },
        form -> page(visit));
  }

  private Template page(Visit visit) {
    return visit.view("roomPace").with("c", handle(visit).get());
  }

  private static Room room(Visit visit, Settings settings) {
    Room room = settings.room();
    if (room == null) {
      throw DoorbusterException.of(
          Code.NOT_FOUND, "there is no waiting room for %s", Inputs.quote(visit.param("id")));
    }
    return room;
  }
}
