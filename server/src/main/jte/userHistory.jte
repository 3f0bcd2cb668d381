@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Page<Event> page
@param String base
@if(!page.items().isEmpty() || page.next() != null || v.query().has("changesAfter"))
  <section id="changes" class="card">
    <header><h2>${v.t("history.users")}</h2><span class="muted">${v.t("history.order", c.settings().timeZone().getId())}</span></header>
    @template.eventTable(v = v, c = c, page = History.of(page))
    @template.pager(v = v, base = base, next = page.next(), cursor = "changesAfter")
  </section>
@endif
