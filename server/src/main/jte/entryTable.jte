@import dev.doorbuster.*
@import java.util.List
@param Visit v
@param Campaign c
@param List<Entry> entries
<table class="cards claims entries">
  <thead><tr>
    <th>${v.t("claim.user")}</th><th class="n">${v.t("entries.position")}</th><th class="wide">${v.t("claim.item")}</th><th class="n">${v.t("claim.quantity")}</th><th class="wide">${v.t("claim.state")}</th><th>${v.t("claim.time")}</th><th>${v.t("entries.offer")}</th><td></td>
  </tr></thead>
  <tbody>
    @for(Entry entry : entries)
      <tr>
        <th scope="row"><a class="exact" href="${Links.user(c.id(), entry.user())}">${entry.user()}</a><small>${v.t("entries.id", entry.id())}</small></th>
        <td class="n place" data-label="${v.t("entries.position")}">${Formats.number(entry.position())}</td>
        <td data-label="${v.t("claim.item")}">${Formats.name(c, entry.item())}</td>
        <td class="n" data-label="${v.t("claim.quantity")}">${Formats.number(entry.quantity())}@if(entry.weight() > 1)<small>${v.t("entries.weight", entry.weight())}</small>@endif</td>
        <td data-label="${v.t("claim.state")}">@template.state(v = v, state = entry.state())</td>
        <td class="time" data-label="${v.t("claim.time")}">${Formats.time(entry.createdAt(), c.settings().timeZone())}</td>
        <td data-label="${v.t("entries.offer")}">@if(entry.claim() == null)${Formats.NOTHING}@else@template.state(v = v, state = entry.claim().state())@endif</td>
        <td class="links"><a class="entry" href="${Links.campaign(c.id())}/entries/${Links.encode(entry.id())}">${v.t("users.open")}</a></td>
      </tr>
    @endfor
  </tbody>
</table>
