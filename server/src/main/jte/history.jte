@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Page<Event> page
@template.campaignLayout(v = v, c = c, tab = "history", content = @`
  <section class="card">
    <header><h2>${v.t("history.title")}</h2><span class="muted">${v.t("history.order", c.settings().timeZone().getId())}</span></header>
    <table id="history" class="cards">
      <thead><tr><th>${v.t("history.change")}</th><th>${v.t("field.reason")}</th><th>${v.t("history.who")}</th><th>${v.t("claim.time")}</th></tr></thead>
      <tbody>
        @for(Event event : page.items())
          <tr>
            <th scope="row">
              ${v.language.has("event." + event.type()) ? v.t("event." + event.type()) : event.type()}
              @for(String line : Descriptions.details(v, event, page.items()))<small>${line}</small>@endfor
            </th>
            <td data-label="${v.t("field.reason")}">${event.note().reason() == null ? Formats.NOTHING : event.note().reason()}</td>
            <td data-label="${v.t("history.who")}">@template.who(v = v, note = event.note())</td>
            <td class="time" data-label="${v.t("claim.time")}">${Formats.time(event.at(), c.settings().timeZone())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.pager(v = v, base = v.path, next = page.next())
  </section>
`)
