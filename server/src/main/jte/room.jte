@import dev.doorbuster.Campaign
@import dev.doorbuster.CampaignState
@import dev.doorbuster.Room
@import dev.doorbuster.RoomStatus
@param Visit v
@param Campaign c
@param RoomStatus status
!{Room room = c.settings().room();}
<section id="room" class="room" data-live>
  <div class="head">
    <h2>${v.t("fold.room")}</h2>
    @if(v.admin() && c.state() != CampaignState.ENDED)
      <a id="change-room" class="button" href="${Links.campaign(c.id())}/room">${v.t("room.change")}</a>
    @endif
  </div>
  <dl class="stats">
    @template.stat(id = "room-waiting", label = v.t("room.waiting"), value = Formats.number(status.waiting()), note = v.t("room.waiting.note"))
    @template.stat(id = "room-rate", label = v.t("room.rate"), value = Formats.number(status.perMinute()), note = v.t("room.rate.note", room.perMinute(), status.admitted()))
    @template.stat(id = "room-active", label = v.t("room.active"), value = Formats.number(status.active()), note = room.activeMax() == null ? v.t("room.active.note") : v.t("room.active.of", room.activeMax()))
    @template.stat(id = "room-bound", label = v.t("room.bound"), value = v.label("bound", status.boundBy()), note = v.t("bound." + Formats.word(status.boundBy()) + ".note"))
  </dl>
</section>
