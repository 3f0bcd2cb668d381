@import dev.doorbuster.StockEdits
@import java.util.List
@param Visit v
@param boolean draw
<fieldset>
  <legend>${v.t("form.when")}</legend>
  <div class="grid three">
    @template.zoneField(v = v, hint = v.t("field.timeZone.hint"))
    @for(String name : List.of("startsAt", "endsAt"))
      !{String was = v.form().optional(name + "Was");}
      @template.timeField(v = v, name = name, label = v.t("field." + name), hint = was == null ? v.t("field." + name + ".hint") : v.t("field.time.again", was))
      @if(was != null)@template.hidden(v = v, name = name + "Was")@endif
    @endfor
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
    @template.durationField(v = v, name = "hold", label = v.t("field.hold"), hint = v.t("field.hold.hint"))
    @template.field(v = v, name = "stockEdits", label = v.t("field.stockEdits"), options = v.options("stockEdits", StockEdits.values()))
  </div>
</fieldset>
<fieldset>
  <legend>${v.t("field.rateLimit")}</legend>
  <p class="muted">${v.t("field.rateLimit.hint")}</p>
  @template.hidden(v = v, name = "rate.name")
  <div class="grid four">@template.ruleFields(v = v, prefix = "rate.")</div>
</fieldset>
