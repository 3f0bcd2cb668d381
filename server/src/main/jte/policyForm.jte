@import dev.doorbuster.limit.WhenRedisDown
@param Visit v
@param String editing = null
!{String title = editing == null ? v.t("limits.new") : v.t("limits.edit", editing);}
@template.layout(v = v, title = title, section = "limits", content = @`
  <header class="head"><h1>${title}</h1></header>
  @template.form(v = v, submit = v.t(editing == null ? "action.create" : "action.save"), back = editing == null ? "/console/limits" : Links.policy(editing), narrow = false, content = @`
    @template.hidden(v = v, name = "revision")
    <div class="grid three">
      @template.field(v = v, name = "id", label = v.t("field.id"), hint = v.t("field.id.hint"), required = true, readonly = editing != null, autofocus = editing == null)
      @template.field(v = v, name = "mode", label = v.t("limits.mode"), hint = v.t("limits.mode.hint"), options = v.options("mode", PolicyFields.Mode.values()))
      @template.field(v = v, name = "whenRedisDown", label = v.t("limits.whenRedisDown"), options = v.options("whenRedisDown", WhenRedisDown.values()))
    </div>
    <fieldset>
      <legend>${v.t("limits.rules")}</legend>
      <p class="muted">${v.t("limits.rules.hint")}</p>
      <div class="rows" data-rows-max="${PolicyFields.RULES_MAX}">
        @for(int row = 0; row < Math.max(1, v.form().rows("rule", "limit")); row++)
          <div class="row">
            @template.field(v = v, name = "rule" + row + ".name", label = v.t("field.name"))
            @template.ruleFields(v = v, prefix = "rule" + row + ".")
            @template.removeRow(v = v)
          </div>
        @endfor
      </div>
      <button id="add-row" type="button" class="button add-row">@template.icon(name = "plus")${v.t("action.addRow")}</button>
    </fieldset>
    @if(editing != null)
      <fieldset id="effects">
        <legend>${v.t("effects")}</legend>
        <ul class="muted">@for(String effect : java.util.List.of("limit", "name", "algorithm", "window", "shadow"))<li>${v.t("effects." + effect)}</li>@endfor</ul>
      </fieldset>
    @endif
  `)
`)
