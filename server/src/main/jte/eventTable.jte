@import dev.doorbuster.*
@import java.util.List
@param Visit v
@param Campaign c
@param List<Event> events
<table class="cards events">
  <thead><tr><th>${v.t("history.change")}</th><th>${v.t("field.reason")}</th><th>${v.t("history.who")}</th><th>${v.t("claim.time")}</th></tr></thead>
  <tbody>
    @for(Event event : events)
      <tr>
        <th scope="row">
          ${v.language.messages.getOrDefault("event." + event.type(), event.type())}
          @for(String line : new Descriptions(v, c).details(event, events))<small>${line}</small>@endfor
        </th>
        <td data-label="${v.t("field.reason")}">${event.note().reason() == null ? Formats.NOTHING : event.note().reason()}</td>
        <td data-label="${v.t("history.who")}">@template.who(v = v, note = event.note())</td>
        <td class="time" data-label="${v.t("claim.time")}">${Formats.time(event.at(), c.settings().timeZone())}</td>
      </tr>
    @endfor
  </tbody>
</table>
