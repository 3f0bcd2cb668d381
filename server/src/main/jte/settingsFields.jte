@import dev.doorbuster.StockEdits
@import java.util.List
@param Visit v
@param boolean draw
@param boolean raffle = true
@param boolean timed = false
<fieldset>
  <legend>${v.t("form.when")}</legend>
  <div class="grid three">
    @template.zoneField(v = v, hint = v.t("field.timeZone.hint"))
    @for(String name : List.of("startsAt", "endsAt"))
      @template.timeField(v = v, name = name, label = v.t("field." + name), hint = v.t("field." + name + ".hint"))
    @endfor
    @if(timed)
      @template.choiceField(v = v, name = "shiftItems", key = "shiftItems", other = "true")
    @endif
  </div>
</fieldset>
@if(draw)
  <fieldset>
    <legend>${v.t("chances")}</legend>
    <div class="grid three">
      @template.field(v = v, name = "chancesTotal", mode = "numeric", label = v.t("field.chancesTotal"), hint = v.t("field.chancesTotal.hint"))
      @template.field(v = v, name = "chancesPerDay", mode = "numeric", label = v.t("field.chancesPerDay"), hint = v.t("field.blank"))
      @template.field(v = v, name = "fallback", label = v.t("field.fallback"), hint = v.t("field.fallback.hint"))
    </div>
  </fieldset>
@endif
<fieldset>
  <legend>${v.t("form.rules")}</legend>
  <div class="grid three">
    @template.field(v = v, name = "userLimit", mode = "numeric", label = v.t("field.userLimit"), hint = v.t(draw ? "field.userLimit.draw" : "field.userLimit.sale"))
    @template.durationField(v = v, name = "hold", label = v.t("field.hold"), hint = v.t(draw ? "field.hold.hint.draw" : "field.hold.hint"), usual = "minutes")
    @template.field(v = v, name = "stockEdits", label = v.t("field.stockEdits"), options = v.options("stockEdits", StockEdits.values()))
  </div>
</fieldset>
<fieldset>
  <legend>${v.t("field.rateLimit")}</legend>
  <p class="muted">${v.t("field.rateLimit.hint")}</p>
  @template.hidden(v = v, name = "rate.name")
  <div class="grid four">@template.ruleFields(v = v, prefix = "rate.")</div>
</fieldset>
@template.fold(v = v, name = "limits", open = v.form().uses("limits"), content = @`
  <div class="rows" data-rows-max="16">
    @for(int row = 0; row < Math.max(1, v.form().rows("limits", "id")); row++)
      !{String prefix = "limits" + row + ".";}
      <div class="row">
        @template.field(v = v, name = prefix + "id", label = v.t("field.id"))
        @template.field(v = v, name = prefix + "max", mode = "numeric", label = v.t("field.max"))
        @template.field(v = v, name = prefix + "tag", label = v.t("field.tag"), placeholder = v.t("none.tag"))
        @if(!draw)
          <div class="per">
            @template.choiceField(v = v, name = prefix + "by", key = "per", other = SettingsFields.IDENTITY)
            @template.field(v = v, name = prefix + "per", label = v.t("field.identity"), hint = v.t("field.identity.hint"), placeholder = "device")
          </div>
        @endif
        @template.choiceField(v = v, name = prefix + "every", key = "every", other = "day")
        @template.choiceField(v = v, name = prefix + "refill", key = "refill", other = "false")
        @template.removeRow(v = v)
      </div>
    @endfor
  </div>
  <button type="button" class="button add-row">@template.icon(name = "plus")${v.t("action.addRow")}</button>
`)
@if(draw)
  @template.fold(v = v, name = "wheel", open = v.form().uses("tiers", "guarantee.", "oddsEdits"), content = @`
    <div class="grid four">
      @template.field(v = v, name = "tiers", label = v.t("field.tiers"), hint = v.t("field.tiers.hint"))
      @template.field(v = v, name = "guarantee.after", mode = "numeric", label = v.t("field.guarantee.after"), hint = v.t("field.guarantee.after.hint"))
      @template.field(v = v, name = "guarantee.item", label = v.t("field.guarantee.item"), hint = v.t("field.guarantee.item.hint"))
      @template.choiceField(v = v, name = "oddsEdits", key = "oddsEdits", other = "paused_only", hint = v.t("field.oddsEdits.hint"))
    </div>
  `)
@else
  @template.fold(v = v, name = "early", open = v.form().uses("early"), content = @`
    <div class="rows" data-rows-max="8">
      @for(int row = 0; row < Math.max(1, v.form().rows("early", "id")); row++)
        <div class="row">
          @template.field(v = v, name = "early" + row + ".id", label = v.t("field.tier"), placeholder = "member")
          @template.timeField(v = v, name = "early" + row + ".at", label = v.t("field.startsAt"))
          @template.removeRow(v = v)
        </div>
      @endfor
    </div>
    <button type="button" class="button add-row">@template.icon(name = "plus")${v.t("action.addRow")}</button>
  `)
  @template.fold(v = v, name = "line", open = v.form().uses("waitlist", "raffle.", "entriesPerUser"), content = @`
    <div class="grid three">
      @template.choiceField(v = v, name = "waitlist", key = "waitlist", other = "true")
      @template.field(v = v, name = "entriesPerUser", mode = "numeric", label = v.t("field.entriesPerUser"), hint = v.t("field.entriesPerUser.hint"))
      @if(raffle)
        @template.timeField(v = v, name = "raffle.closesAt", label = v.t("field.raffle.closesAt"), hint = v.t("field.raffle.closesAt.hint"))
        @template.field(v = v, name = "raffle.source", label = v.t("field.raffle.source"), hint = v.t("field.raffle.source.hint"))
      @endif
    </div>
  `)
@endif
@template.fold(v = v, name = "room", open = v.form().uses("room."), content = @`
  <div class="grid four">
    @template.field(v = v, name = "room.perMinute", mode = "numeric", label = v.t("field.room.perMinute"), hint = v.t("field.room.perMinute.hint"))
    @template.field(v = v, name = "room.activeMax", mode = "numeric", label = v.t("field.room.activeMax"), hint = v.t("field.room.activeMax.hint"))
    @template.field(v = v, name = "room.perUnit", mode = "numeric", label = v.t("field.room.perUnit"), hint = v.t("field.room.perUnit.hint"))
    @template.durationField(v = v, name = "room.pass", label = v.t("field.room.pass"), hint = v.t("field.room.pass.hint"), usual = "minutes")
    @template.choiceField(v = v, name = "room.joinToken", key = "room.joinToken", other = "true", hint = v.t("field.room.joinToken.hint"))
    @template.field(v = v, name = "room.logo", label = v.t("field.room.logo"), hint = v.t("field.room.logo.hint"), placeholder = "/logo.svg")
    @template.field(v = v, name = "room.color", label = v.t("field.room.color"), hint = v.t("field.room.color.hint"), placeholder = "#c8102e")
    @template.field(v = v, name = "room.message", label = v.t("field.room.message"), hint = v.t("field.room.message.hint"))
  </div>
`)
@template.fold(v = v, name = "keeping", open = v.form().uses("holdMax", "keepFor"), content = @`
  <div class="grid three">
    @template.durationField(v = v, name = "holdMax", label = v.t("field.holdMax"), hint = v.t("field.holdMax.hint"), usual = "hours")
    @template.durationField(v = v, name = "keepFor", label = v.t("field.keepFor"), hint = v.t("field.keepFor.hint"), usual = "days")
  </div>
`)
