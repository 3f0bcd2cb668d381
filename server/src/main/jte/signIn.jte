@param Visit v
@template.document(v = v, title = v.t("signIn"), body = @`
  <main class="door">
    <p class="brand"><img src="${Assets.link("icon.svg")}" alt="" width="36" height="36">Doorbuster</p>
    <form class="card form" method="post" action="${Links.with(SignInPages.PATH, "next", v.form().optional("next"))}" novalidate>
      <h1>${v.t("signIn")}</h1>
      @template.hidden(v = v, name = "next")
      @template.field(v = v, name = "token", type = "password", label = v.t("signIn.token"), hint = v.t("signIn.token.hint"), required = true, autofocus = true)
      @template.field(v = v, name = "actor", label = v.t("signIn.actor"), hint = v.t("signIn.actor.hint"))
      <button id="submit" class="button primary">${v.t("signIn")}</button>
    </form>
    @template.preferences(v = v)
  </main>
`)
