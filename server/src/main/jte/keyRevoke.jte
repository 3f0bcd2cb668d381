@param Visit v
@param String name
@template.layout(v = v, title = name, section = "keys", content = @`
  <header class="head"><h1>${v.t("keys.revoke.title", name)}</h1></header>
  @template.form(v = v, submit = v.t("keys.revoke"), back = "/console/keys", danger = true, content = @`
    <p>${v.t("keys.revoke.about")}</p>
    @if(name.equals(v.caller().name()))<p class="notice warn">${v.t("keys.revoke.own")}</p>@endif
    @template.reasonField(v = v)
  `)
`)
