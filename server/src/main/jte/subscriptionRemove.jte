@param Visit v
@param String name
@template.layout(v = v, title = name, section = "system", content = @`
  <header class="head"><h1>${v.t("limits.delete", name)}</h1></header>
  @template.form(v = v, submit = v.t("action.delete"), back = "/console/system", danger = true, content = @`<p>${v.t("delivery.remove")}</p>`)
`)
