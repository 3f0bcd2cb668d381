@param Visit v
@template.layout(v = v, title = v.t("giveUp"), section = "system", content = @`
  <header class="head"><h1>${v.t("giveUp")}</h1></header>
  @template.form(v = v, submit = v.t("giveUp"), back = "/console/system", danger = true, content = @`
    <p>${v.t(LossPages.canGiveUp(v.status) ? "giveUp.about" : "giveUp.none")}</p>
    @template.reasonField(v = v)
  `)
`)
