@import dev.doorbuster.Page
@import dev.doorbuster.access.LogEntry
@import java.time.ZoneOffset
@param Visit v
@param Page<LogEntry> page
@template.keysLayout(v = v, tab = "log", content = @`
  <section id="log" class="card">
    <header><h2>${v.t("log.about")}</h2><span class="muted">${v.t("history.order", "UTC")}</span></header>
    @if(page.items().isEmpty())
      <p class="empty">${v.t("log.none")}</p>
    @else
      <table class="cards events">
        <thead><tr><th>${v.t("history.change")}</th><th>${v.t("field.reason")}</th><th>${v.t("history.who")}</th><th>${v.t("claim.time")}</th></tr></thead>
        <tbody>
          @for(LogEntry entry : page.items())
            !{LogLines lines = new LogLines(v, entry);}
            <tr>
              <th scope="row">${v.t("history.pair", v.label("log", entry.action()), entry.subject())}@for(String line : lines.details())<small>${line}</small>@endfor</th>
              <td data-label="${v.t("field.reason")}">${lines.reason()}</td>
              <td class="by" data-label="${v.t("history.who")}">@template.who(v = v, note = entry.note())</td>
              <td class="time" data-label="${v.t("claim.time")}">${Formats.time(entry.at(), ZoneOffset.UTC)}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.pager(v = v, base = v.path, next = page.next())
  </section>
`)
