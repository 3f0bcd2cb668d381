@param Visit v
@param String id
@template.layout(v = v, title = id, section = "limits", content = @`
  <header class="head"><h1>${v.t("limits.delete", id)}</h1></header>
  @template.form(v = v, submit = v.t("action.delete"), back = Links.policy(id), danger = true, content = @`<p>${v.t("limits.delete.about")}</p>`)
`)
