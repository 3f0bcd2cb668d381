@import dev.doorbuster.access.IssuedKey
@param Visit v
@param IssuedKey issued
@template.layout(v = v, title = v.t("keys.new"), section = "keys", once = true, content = @`
  <header class="head"><h1>${v.t("keys.issued", issued.key().name())}</h1></header>
  <section class="card form narrow">
    <p class="notice warn">${v.t("keys.once")}</p>
    <code id="secret" class="secret">${issued.secret()}</code>
    <div class="submit">
      <button id="copy-secret" type="button" class="button primary" data-copied="${v.t("keys.copy.done")}">@template.icon(name = "copy")<span aria-live="polite">${v.t("keys.copy")}</span></button>
      <a id="copied" class="button" href="/console/keys">${v.t("keys.copied")}</a>
    </div>
  </section>
`)
