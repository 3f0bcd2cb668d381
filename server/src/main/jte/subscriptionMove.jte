@param Visit v
@param String name
@template.layout(v = v, title = name, section = "system", content = @`
  <header class="head"><h1>${v.t("delivery.move.title", name)}</h1></header>
  @template.form(v = v, submit = v.t("delivery.move"), back = "/console/system", content = @`
    @template.hidden(v = v, name = "to")
    <p>${v.t("delivery.move.about", v.form().text("to"))}</p>
    @template.reasonField(v = v)
  `)
`)
