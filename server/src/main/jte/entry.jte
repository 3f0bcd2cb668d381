@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Entry entry
@template.campaignLayout(v = v, c = c, tab = "line", content = @`
  <section id="entry" class="card">
    <header><div class="headline"><h2>${v.t("entries.id", entry.id())}</h2>@template.state(v = v, state = entry.state())</div></header>
    <dl class="pairs">
      <div><dt>${v.t("claim.user")}</dt><dd><a class="exact" href="${Links.user(c.id(), entry.user())}">${entry.user()}</a></dd></div>
      <div><dt>${v.t("claim.item")}</dt><dd>${Formats.name(c, entry.item())} × ${entry.quantity()}</dd></div>
      <div><dt>${v.t("entries.position")}</dt><dd id="position">${entry.position() != null && entry.position() > 1_000 ? "≤ " : ""}${Formats.number(entry.position())}</dd></div>
      <div><dt>${v.t("claim.time")}</dt><dd>${Formats.time(entry.createdAt(), c.settings().timeZone())}</dd></div>
      <div><dt>${v.t("claim.reference")}</dt><dd>${entry.reference() == null ? Formats.NOTHING : entry.reference()}</dd></div>
      @if(entry.ticket() != null)<div><dt>${v.t("entries.ticket")}</dt><dd><code>${entry.ticket()}</code></dd></div>@endif
    </dl>
    @if(entry.claim() != null)@template.claimTable(v = v, c = c, claims = java.util.List.of(entry.claim()))@endif
  </section>
  @if(v.admin() && (entry.state() == EntryState.WAITING || v.form().problem() != null))
    @template.form(v = v, submit = v.t("entries.withdraw"), back = null, danger = true, content = @`
      <p>${v.t("entries.withdraw.about")}</p>
      @template.reasonField(v = v, required = true)
    `)
  @endif
`)
