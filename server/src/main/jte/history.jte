@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param History page
@param Page<Event> changes
@template.campaignLayout(v = v, c = c, tab = "history", content = @`
  @if(!v.query().has("changesAfter"))
    <section id="history" class="card">
      <header><h2>${v.t("history.title")}</h2><span class="muted">${v.t("history.order", c.settings().timeZone().getId())}</span></header>
      @template.eventTable(v = v, c = c, page = page)
      @template.pager(v = v, base = Links.keeping(v.path, v.query(), "each"), next = page.next())
    </section>
  @endif
  @if(!v.query().has("after"))
    @template.userHistory(v = v, c = c, page = changes, base = v.path)
  @endif
`)
