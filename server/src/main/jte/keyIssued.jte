@import dev.doorbuster.access.IssuedKey
@param Visit v
@param IssuedKey issued
@template.layout(v = v, title = v.t("keys.new"), section = "keys", content = @`
  <header class="head"><h1>${v.t("keys.issued", issued.key().name())}</h1></header>
  <section class="card form narrow">
    <p class="notice warn">${v.t("keys.once")}</p>
    <code id="secret" class="secret">${issued.secret()}</code>
    <div class="submit"><a class="button primary" href="/console/keys">${v.t("keys.copied")}</a></div>
  </section>
`)
