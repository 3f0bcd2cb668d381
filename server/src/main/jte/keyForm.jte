@import dev.doorbuster.access.KeyRole
@import dev.doorbuster.access.Right
@param Visit v
@template.layout(v = v, title = v.t("keys.new"), section = "keys", content = @`
  <header class="head"><h1>${v.t("keys.new")}</h1></header>
  @template.form(v = v, submit = v.t("action.create"), back = "/console/keys", content = @`
    @template.field(v = v, name = "name", label = v.t("field.name"), hint = v.t("keys.name.hint"), required = true, autofocus = true)
    @template.field(v = v, name = "role", label = v.t("field.role"), hint = v.t("keys.role.hint"), options = v.options("role", KeyRole.values()))
    <fieldset>
      <legend>${v.t("field.can")}</legend>
      @for(Right right : Right.values())
        !{String name = "can." + Formats.word(right);}
        <label class="check"><input type="checkbox" name="${name}" value="true" checked="${v.form().has(name)}">${v.label("right", right)}</label>
      @endfor
    </fieldset>
    @template.field(v = v, name = "campaigns", label = v.t("field.campaigns"), hint = v.t("keys.campaigns.hint"))
    <div class="grid">
      @template.timeField(v = v, name = "expiresAt", label = v.t("field.expiresAt"), hint = v.t("keys.expiresAt.hint"))
      @template.zoneField(v = v)
    </div>
    @template.reasonField(v = v)
  `)
`)
