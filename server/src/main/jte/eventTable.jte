@import dev.doorbuster.*
@import java.util.List
@param Visit v
@param Campaign c
@param History page
!{List<Event> events = page.events();}
<table class="cards events">
  <thead><tr><th>${v.t("history.change")}</th><th>${v.t("field.reason")}</th><th>${v.t("history.who")}</th><th>${v.t("claim.time")}</th></tr></thead>
  <tbody>
    @for(List<Event> row : page.rows())
      !{Event event = row.get(0);}
      <tr>
        <th scope="row">
          !{String key = "event." + event.type();}
          !{String what = v.language.has(key) ? v.t(c, key) : event.type();}
          @if(History.importedClaims(row) > 0)
            ${what} × ${Formats.number(History.importedClaims(row))}
          @elseif(row.size() == 1)
            ${what}
            @for(String line : new Descriptions(v, c).details(event, events))<small>${line}</small>@endfor
          @else
            ${what} × ${Formats.number(row.size())}
            <small>${new Descriptions(v, c).items(row)} · <a class="each" href="${Links.keeping(v.path + "?each=1", v.query(), "after")}">${v.t("history.each")}</a></small>
          @endif
        </th>
        <td data-label="${v.t("field.reason")}">${event.note().reason() == null ? Formats.NOTHING : event.note().reason()}</td>
        <td class="by" data-label="${v.t("history.who")}">@template.who(v = v, note = event.note())</td>
        <td class="time" data-label="${v.t("claim.time")}">${Formats.time(event.at(), c.settings().timeZone())}</td>
      </tr>
    @endfor
  </tbody>
</table>
