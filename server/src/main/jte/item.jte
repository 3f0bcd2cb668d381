@import dev.doorbuster.Campaign
@import dev.doorbuster.Kind
@param Visit v
@param Campaign c
@param boolean editing = false
!{boolean draw = c.settings().kind() == Kind.DRAW;}
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t(editing ? "action.save" : "action.add"), back = Links.campaign(c.id()), content = @`
    <div class="head">
      <h2>${v.t(editing ? "item.edit" : "item.add")}</h2>
      @if(editing)<a id="remove" href="${Links.item(c.id(), v.param("item"))}/remove">${v.t("action.delete")}</a>@endif
    </div>
    @template.hidden(v = v, name = "revision")
    @template.hidden(v = v, name = "timeZone")
    @template.itemFields(v = v, prefix = "", draw = draw, editing = editing)
    @if(!editing)@template.choiceField(v = v, name = "codes", key = "codes", other = "true", hint = v.t("field.codes.hint"))@endif
    @for(String tier : c.settings().tiers())
      @template.field(v = v, name = "tiers." + tier, mode = "decimal", label = v.t("field.tierOdds", tier), hint = v.t("field.tierOdds.hint"))
    @endfor
    @template.fold(v = v, name = "window", open = v.form().uses("tags", "startsAt", "endsAt"), content = @`
      @template.field(v = v, name = "tags", label = v.t("field.tags"), hint = v.t("field.tags.hint"))
      <div class="grid">
        @template.timeField(v = v, name = "startsAt", label = v.t("field.startsAt"), hint = v.form().text("timeZone"))
        @template.timeField(v = v, name = "endsAt", label = v.t("field.endsAt"), hint = v.form().text("timeZone"))
      </div>
    `)
    @template.fold(v = v, name = "release", open = v.form().uses("release."), content = @`
      <div class="grid">
        @template.field(v = v, name = "release.units", mode = "numeric", label = v.t("field.release.units"))
        @template.durationField(v = v, name = "release.every", label = v.t("field.release.every"), usual = "hours")
        @template.timeField(v = v, name = "release.from", label = v.t("field.release.from"), hint = v.form().text("timeZone"))
        @if(draw)@template.choiceField(v = v, name = "release.secret", key = "release.secret", other = "true")@endif
      </div>
    `)
    @template.reasonField(v = v)
  `)
`)
